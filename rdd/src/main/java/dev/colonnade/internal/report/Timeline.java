package dev.colonnade.internal.report;

import dev.colonnade.internal.report.Html.Markup;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/// Draws when each task ran, in a lane for each thread.
final class Timeline {
    private static final int LANE = 24;
    private static final int AXIS = 20;

    private Timeline() {}

    static Markup of(JobTrace job) {
        List<String> workers =
                job.tasks.stream().map(TaskTrace::worker).distinct().toList();
        Stream<Markup> bars = job.tasks.stream()
                .map(task -> Html.of(
                        "<rect class=\"task\" x=\"%.3f%%\" y=\"%d\" width=\"%.3f%%\" height=\"%d\" fill=\"%s\"><title>Stage %d, partition %d: %s, %,d rows read</title></rect>",
                        percent(job, task.start()),
                        LANE * workers.indexOf(task.worker()),
                        Math.max(0.1, percent(job, task.end()) - percent(job, task.start())),
                        LANE - 4,
                        Html.colour(task.stage()),
                        task.stage() + 1,
                        task.partition(),
                        Html.time(task.start(), task.end()),
                        task.rowsRead()));
        int bottom = LANE * workers.size();
        return Html.of("""
                <svg width="100%%" height="%1$d" role="img" aria-label="Tasks over time">%2$s
                <line class="link" x1="0" x2="100%%" y1="%3$d" y2="%3$d"/>
                <text x="0" y="%4$d">0</text><text x="100%%" y="%4$d" text-anchor="end">%5$s</text></svg>""", bottom + AXIS, Html.join(bars), bottom, bottom + AXIS - 4, Html.time(job.start, job.end));
    }

    private static double percent(JobTrace job, Instant time) {
        return 100.0
                * Duration.between(job.start, time).toNanos()
                / Math.max(1, Duration.between(job.start, job.end).toNanos());
    }
}
