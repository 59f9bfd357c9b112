package dev.colonnade.internal.report;

import dev.colonnade.JobReport;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How one job ran. Only the job's own thread fills it.
public final class JobTrace {
    /// A timeline cannot show more, and a long job must not fill the heap.
    private static final int MAX_TASKS = 5_000;

    final Instant start = Instant.now();
    final List<Stage> stages = new ArrayList<>();
    final List<TaskTrace> tasks = new ArrayList<>();
    private final SkippedRows skippedRows = new SkippedRows();
    Instant end = start;
    final String plan;

    @Nullable
    String failure;

    /// A stage, and the totals of its tasks.
    static final class Stage {
        final String title;
        final List<Integer> reads;
        int tasks;
        long rowsRead;
        long bytesRead;
        long bytesShuffled;
        JobReport report = JobReport.EMPTY;

        Stage(String title, List<Integer> reads) {
            this.title = title;
            this.reads = reads;
        }
    }

    /// @param plan as it is explained, or empty if no page will show the job
    public JobTrace(String plan) {
        this.plan = plan;
    }

    public boolean isShown() {
        return !plan.isEmpty();
    }

    /// @param reads the positions of the stages whose shuffles it reads
    public void addStage(String title, List<Integer> reads) {
        stages.add(new Stage(title, reads));
    }

    public void add(TaskTrace task) {
        Stage stage = stages.get(task.stage());
        stage.tasks++;
        skippedRows.add(task.skippedRows());
        stage.rowsRead += task.rowsRead();
        stage.bytesRead += task.bytesRead();
        stage.bytesShuffled += task.bytesShuffled();
        stage.report = stage.report.plus(task.report());
        if (tasks.size() < MAX_TASKS) {
            tasks.add(task);
        }
    }

    public void fail(RuntimeException thrown) {
        failure = String.valueOf(thrown.getMessage());
    }

    public void finish() {
        end = Instant.now();
    }

    /// Of all its tasks together.
    public JobReport report() {
        JobReport sum = JobReport.EMPTY;
        for (Stage stage : stages) {
            sum = sum.plus(stage.report);
        }
        return new JobReport(
                sum.interpretedRows(),
                sum.scalarRows(),
                sum.simdRows(),
                sum.cudaRows(),
                sum.shuffledRows(),
                skippedRows.total(),
                sum.fallbacks());
    }

    public SkippedRows skippedRows() {
        return skippedRows;
    }
}
