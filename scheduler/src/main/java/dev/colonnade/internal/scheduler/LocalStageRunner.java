package dev.colonnade.internal.scheduler;

import dev.colonnade.internal.block.BlockStore;
import dev.colonnade.internal.block.LostBlockException;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/// Runs tasks on this JVM's threads. Concurrent jobs take turns on them, a task at a time.
public final class LocalStageRunner implements StageRunner {
    /// Operators nest, and so do the objects that a spill serializes. Only what is used takes memory.
    private static final long STACK_BYTES = 32 << 20;

    private final ExecutorService pool;
    private final int threads;
    private final int maxAttempts;
    private final MemoryBudget memory;
    private final BlockStore blocks;
    private final SharedResources shared = new SharedResources();
    private final Set<Execution<?>> running = ConcurrentHashMap.newKeySet();

    private static Thread newWorker(Runnable work) {
        return Thread.ofPlatform()
                .name("colonnade-worker")
                .stackSize(STACK_BYTES)
                .daemon()
                .unstarted(work);
    }

    public LocalStageRunner(int threads, int maxAttempts, MemoryBudget memory, BlockStore blocks) {
        this.pool = Executors.newFixedThreadPool(threads, LocalStageRunner::newWorker);
        this.threads = threads;
        this.maxAttempts = maxAttempts;
        this.memory = memory;
        this.blocks = blocks;
    }

    @Override
    public <R> List<LostBlockException> run(Stage<R> stage, List<Integer> partitions, ObjIntConsumer<R> finished) {
        if (Thread.currentThread().isInterrupted()) {
            throw cancellation();
        }
        var execution = new Execution<>(stage, partitions);
        running.add(execution);
        try {
            return execution.run(finished);
        } finally {
            running.remove(execution);
        }
    }

    @Override
    public TaskCounts progress() {
        List<Execution<?>> now = List.copyOf(running);
        return new TaskCounts(
                now.stream().mapToLong(Execution::ended).sum(),
                now.stream().mapToLong(execution -> execution.partitions.size()).sum());
    }

    private static CancellationException cancellation() {
        return new CancellationException("The job's thread was interrupted");
    }

    /// One run of a stage.
    private final class Execution<R> {
        private final Stage<R> stage;
        private final List<Integer> partitions;
        private final AtomicReferenceArray<@Nullable R> results;
        private final Queue<LostBlockException> losses = new ConcurrentLinkedQueue<>();

        private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
        private final ClassLoader callerLoader = Thread.currentThread().getContextClassLoader();
        private int started;
        private int ended;

        Execution(Stage<R> stage, List<Integer> partitions) {
            this.stage = stage;
            this.partitions = partitions;
            this.results = new AtomicReferenceArray<>(partitions.size());
        }

        List<LostBlockException> run(ObjIntConsumer<R> receiver) {
            for (int worker = 0; worker < Math.min(threads, partitions.size()); worker++) {
                pool.execute(this::takeTurn);
            }
            awaitEnd();
            for (int task = 0; task < partitions.size(); task++) {
                R result = results.get(task);
                if (result != null) {
                    receiver.accept(result, task);
                }
            }
            RuntimeException failed = failure.get();
            if (failed != null) {
                throw failed;
            }
            return List.copyOf(losses);
        }

        /// Waits for running tasks even when interrupted, since they hold memory that the caller is about to free. It
        /// does not wait for a turn that is queued behind another job's tasks.
        private synchronized void awaitEnd() {
            boolean interrupted = false;
            while (ended < started || hasTasksLeft()) {
                try {
                    wait();
                } catch (InterruptedException _) {
                    interrupted = true;
                    failure.compareAndSet(null, cancellation());
                }
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }

        synchronized int ended() {
            return ended;
        }

        private synchronized boolean hasTasksLeft() {
            return started < partitions.size() && !hasFailed();
        }

        private void takeTurn() {
            int task;
            synchronized (this) {
                if (!hasTasksLeft()) {
                    return;
                }
                task = started++;
            }
            try {
                Thread.currentThread().setContextClassLoader(callerLoader);
                attempt(task);
            } finally {
                endTurn();
            }
        }

        private synchronized void endTurn() {
            ended++;
            if (hasTasksLeft()) {
                pool.execute(this::takeTurn);
            } else if (ended == started) {
                notifyAll();
            }
        }

        private void attempt(int task) {
            int partition = partitions.get(task);
            for (int attempt = 0; !hasFailed(); attempt++) {
                try {
                    results.set(
                            task, stage.run(new Attempt(partition, attempt, memory, blocks, shared, this::hasFailed)));
                    return;
                } catch (Throwable e) {
                    Optional<LostBlockException> loss = LostBlockException.behind(e);
                    if (loss.isPresent()) {
                        losses.add(loss.get());
                        return;
                    }
                    if (attempt + 1 == maxAttempts) {
                        failure.compareAndSet(null, new TaskFailedException(partition, e));
                    }
                }
            }
        }

        private boolean hasFailed() {
            return failure.get() != null;
        }
    }

    @Override
    public void close() {
        pool.close();
        shared.close();
    }
}
