package dev.colonnade.internal.plan;

import dev.colonnade.JobReport;
import dev.colonnade.internal.block.Block;
import dev.colonnade.internal.block.BlockId;
import dev.colonnade.internal.block.BlockStore;
import dev.colonnade.internal.block.BlockWriter;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.kernels.offload.Placement;
import dev.colonnade.internal.kernels.tier.Tier;
import dev.colonnade.internal.kernels.tier.Tiering;
import dev.colonnade.internal.lift.Lifted;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.report.SkippedRows;
import dev.colonnade.internal.report.TaskTrace;
import dev.colonnade.internal.scheduler.Attempt;
import dev.colonnade.internal.thread.Borrowed;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One attempt at one partition: what its operators may use, and the record of what they did.
public final class Task {
    private static final ScopedValue<Task> CURRENT = ScopedValue.newInstance();

    private final Attempt attempt;
    private final Settings settings;
    private final Map<Object, Object> stageMemo;
    private final KernelContext kernels;
    private final Set<String> fallbacks = new LinkedHashSet<>();
    private final Tallies tallies = new Tallies();
    private final Scope usersResources = new Scope();
    private final List<BlockId> stored = new ArrayList<>();
    private final Instant start = Instant.now();
    private long rowsRead;
    private long bytesRead;
    private long shuffledRows;
    private long shuffledBytes;
    private final SkippedRows skippedRows = new SkippedRows();

    /// @param stageMemo is shared with the stage's other tasks
    public Task(Attempt attempt, Settings settings, Map<Object, Object> stageMemo) {
        this.attempt = attempt;
        this.settings = settings;
        this.stageMemo = stageMemo;
        this.kernels = settings.newKernelContext(attempt);
    }

    /// The task that the calling thread is running, if any.
    public static @Nullable Task current() {
        return CURRENT.isBound() ? CURRENT.get() : null;
    }

    public <R> R run(Supplier<R> work) {
        try (usersResources) {
            return ScopedValue.where(CURRENT, this).call(work::get);
        }
    }

    public void closeAtTheEnd(AutoCloseable resource) {
        usersResources.add(UserCode.closing(resource));
    }

    public Attempt attempt() {
        return attempt;
    }

    public MemoryBudget memory() {
        return attempt.memory();
    }

    public BlockStore blocks() {
        return attempt.blocks();
    }

    public KernelContext kernels() {
        return kernels;
    }

    public Tallies tallies() {
        return tallies;
    }

    public boolean requiresCompiled() {
        return settings.requireCompiled();
    }

    public void checkNotCancelled() {
        attempt.checkNotCancelled();
    }

    /// What the first task of the stage to ask for `key` made.
    public <T> T oncePerStage(Object key, Class<T> type, Supplier<T> make) {
        return type.cast(stageMemo.computeIfAbsent(key, _ -> make.get()));
    }

    /// Computes and stores a block. Accumulators count what goes into each block once, however often it is computed.
    public Block store(BlockId id, Function<BlockWriter, Block> compute) {
        stored.add(id);
        try (BlockWriter writer = blocks().write(id)) {
            return tallies.apart(id, () -> compute.apply(writer));
        }
    }

    /// Drops the blocks of a failed attempt, since what they added to accumulators is dropped too.
    public void discardStored() {
        stored.forEach(blocks()::discard);
    }

    /// Notes that the function given to `method` is about to be called on objects.
    ///
    /// @throws NotCompiledException if the context requires compiled code
    public void fallBack(String method, Lifted.Fallback why) {
        Borrowed.requireWorker();
        String message = "The function given to " + method + " cannot be compiled, because it " + why.reason() + " ("
                + why.location() + ")";
        if (settings.requireCompiled()) {
            throw new NotCompiledException(
                    message + ". Change it, or build the context without requireCompiled(true).");
        }
        fallbacks.add(message);
    }

    public void countRead(Batch rows) {
        rowsRead += rows.rows();
        bytesRead += rows.bytes();
    }

    public void countSkipped(Map<String, Long> rowsByPiece) {
        skippedRows.add(rowsByPiece);
    }

    public void countShuffled(long rows, long bytes) {
        shuffledRows += rows;
        shuffledBytes += bytes;
    }

    public TaskTrace trace(int stage) {
        String worker = Long.toString(Thread.currentThread().threadId());
        return new TaskTrace(
                stage,
                attempt.partition(),
                worker,
                start,
                Instant.now(),
                rowsRead,
                bytesRead,
                shuffledBytes,
                skippedRows.byPiece(),
                report());
    }

    private JobReport report() {

        Tiering tiering = kernels.tiering();
        Placement placement = kernels.placement();
        List<String> notes = new ArrayList<>(fallbacks);
        placement.failure().ifPresent(reason -> notes.add("The CPU took over from the GPU: " + reason));
        return new JobReport(
                tiering.rows(Tier.INTERPRETER),
                tiering.rows(Tier.SCALAR),
                tiering.rows(Tier.SIMD),
                placement.deviceRows(),
                shuffledRows,
                skippedRows.total(),
                notes);
    }
}
