package dev.colonnade.internal.scheduler;

import dev.colonnade.internal.block.BlockStore;
import dev.colonnade.internal.block.LostBlockException;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.thread.Workers;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BooleanSupplier;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/// Runs tasks on this JVM's threads. Concurrent jobs take turns on them, a task at a time.
public final class LocalStageRunner implements StageRunner {
    /// How long a job's own thread works on a slight stage before it calls for workers after all.
    private static final long NANOS_ALONE = 100_000;

    /// More tasks than this end sooner side by side, however short they are.
    private static final int MAX_TASKS_ALONE = 4;

    private final Workers workers;
    private final int threads;
    private final int maxAttempts;
    private final MemoryBudget memory;
    private final BlockStore blocks;
    private final SharedResources shared = new SharedResources();
    private final Set<Execution<?>> running = ConcurrentHashMap.newKeySet();

    public LocalStageRunner(int threads, int maxAttempts, MemoryBudget memory, BlockStore blocks) {
        this.workers = new Workers(threads);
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
        private final Deque<Integer> waiting = new ArrayDeque<>();
        private int underWay;
        private int ended;

        Execution(Stage<R> stage, List<Integer> partitions) {
            this.stage = stage;
            this.partitions = partitions;
            this.results = new AtomicReferenceArray<>(partitions.size());
            for (int task = 0; task < partitions.size(); task++) {
                waiting.add(task);
            }
        }

        List<LostBlockException> run(ObjIntConsumer<R> receiver) {
            if (partitions.size() <= MAX_TASKS_ALONE && stage.isSlight(blocks)) {
                workers.tryHere(new HeadStart());
            }
            callWorkers(threads);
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
            while (underWay > 0 || hasTasksLeft()) {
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

        private synchronized int tasksLeft() {
            return hasFailed() ? 0 : waiting.size();
        }

        private boolean hasTasksLeft() {
            return tasksLeft() > 0;
        }

        private void callWorkers(int most) {
            for (int worker = Math.min(most, tasksLeft()); worker > 0; worker--) {
                workers.execute(this::takeTurn);
            }
        }

        private synchronized @Nullable Integer takeTask() {
            if (!hasTasksLeft()) {
                return null;
            }
            underWay++;
            return waiting.remove();
        }

        private synchronized void giveBack(int task) {
            underWay--;
            waiting.push(task);
        }

        private synchronized void endTask() {
            ended++;
            if (--underWay == 0 && !hasTasksLeft()) {
                notifyAll();
            }
        }

        private void takeTurn() {
            Integer task = takeTask();
            if (task == null) {
                return;
            }
            try {
                Thread.currentThread().setContextClassLoader(callerLoader);
                attempt(task);
            } finally {
                endTurn();
            }
        }

        private synchronized void endTurn() {
            endTask();
            if (hasTasksLeft()) {
                workers.execute(this::takeTurn);
            }
        }

        /// Runs tasks on the job's own thread, which is quicker than waking another and being woken by it. A task that
        /// fails there for any reason has done nothing that shows, and is left to the workers.
        private final class HeadStart implements Runnable {
            private final long start = System.nanoTime();
            private boolean isAlone = true;

            @Override
            public void run() {
                for (Integer task = takeTask(); task != null; task = takeTask()) {
                    try {
                        results.set(task, runTask(task, 0, this::isCancelled));
                    } catch (Throwable _) {
                        giveBack(task);
                        cancelIfInterrupted();
                        return;
                    }
                    endTask();
                }
            }

            /// Tasks ask this between batches, which is also the time to see that they are not so short after all.
            private boolean isCancelled() {
                cancelIfInterrupted();
                if (isAlone && System.nanoTime() - start > NANOS_ALONE) {
                    isAlone = false;
                    callWorkers(threads - 1);
                }
                return hasFailed();
            }

            private void cancelIfInterrupted() {
                if (Thread.currentThread().isInterrupted()) {
                    failure.compareAndSet(null, cancellation());
                }
            }
        }

        private R runTask(int task, int attempt, BooleanSupplier isCancelled) {
            return stage.run(new Attempt(partitions.get(task), attempt, memory, blocks, shared, isCancelled));
        }

        private void attempt(int task) {
            for (int attempt = 0; !hasFailed(); attempt++) {
                try {
                    results.set(task, runTask(task, attempt, this::hasFailed));
                    return;
                } catch (Throwable e) {
                    Optional<LostBlockException> loss = LostBlockException.behind(e);
                    if (loss.isPresent()) {
                        losses.add(loss.get());
                        return;
                    }
                    if (attempt + 1 == maxAttempts) {
                        failure.compareAndSet(null, new TaskFailedException(partitions.get(task), e));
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
        workers.close();
        shared.close();
    }
}
