package dev.colonnade.internal.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.block.BlockStore;
import dev.colonnade.internal.block.LocalBlockStore;
import dev.colonnade.internal.block.LostBlockException;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.spill.Disk;
import dev.colonnade.internal.thread.Borrowed;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LocalStageRunnerTest {
    private static final int ATTEMPTS = 3;

    @AutoClose
    private final MemoryBudget memory = new MemoryBudget(1 << 20);

    @AutoClose
    private final LocalStageRunner runner = newRunner(2);

    private final AtomicInteger calls = new AtomicInteger();

    private LocalStageRunner newRunner(int threads) {
        return new LocalStageRunner(threads, ATTEMPTS, memory, new LocalBlockStore(memory, Disk.in(Path.of("unused"))));
    }

    private List<Integer> run(Stage<Integer> stage, List<Integer> partitions) {
        List<Integer> results = new ArrayList<>();
        assertThat(runner.run(stage, partitions, (result, _) -> results.add(result)))
                .isEmpty();
        return results;
    }

    private static void waitUntil(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            Thread.onSpinWait();
        }
    }

    @Test
    void tasksRunTogetherAndAnswerInTheOrderAsked() {
        Stage<Integer> stage = task -> {
            calls.incrementAndGet();
            waitUntil(() -> calls.get() >= 2);
            return task.partition();
        };

        assertThat(run(stage, List.of(5, 1, 9, 3))).containsExactly(5, 1, 9, 3);
    }

    @Test
    void aTaskIsTriedUntilItsLastAttempt() {
        Stage<Integer> stage = _ -> {
            throw new IllegalStateException("attempt " + calls.incrementAndGet());
        };

        assertThatThrownBy(() -> run(stage, List.of(7)))
                .hasMessageContaining("partition 7")
                .hasRootCauseMessage("attempt " + ATTEMPTS);
    }

    @Test
    void aTaskThatLosesABlockIsNotTriedAgainAndStopsNoOther() {
        var loss = new LostBlockException(BlockSet.create().block(0), "gone");
        Stage<Integer> stage = task -> {
            calls.incrementAndGet();
            if (task.partition() == 7) {
                throw new IllegalStateException("wrapped by the user", loss);
            }
            return task.partition();
        };
        Map<Integer, Integer> results = new HashMap<>();
        assertThat(runner.run(stage, List.of(7, 8, 9), (result, index) -> results.put(index, result)))
                .containsExactly(loss);
        assertThat(results).isEqualTo(Map.of(1, 8, 2, 9));
        assertThat(calls).hasValue(3);
    }

    @Test
    void aFailureCancelsRunningTasksWaitsForThemAndStartsNoMore() {
        var stopped = new AtomicBoolean();
        Stage<Integer> stage = task -> {
            if (task.partition() == 0) {
                waitUntil(() -> calls.get() > 0);
                throw new IllegalStateException("first");
            }
            calls.incrementAndGet();
            waitUntil(task.isCancelled());
            stopped.set(true);
            task.checkNotCancelled();
            return 0;
        };

        assertThatThrownBy(() -> run(stage, List.of(0, 1, 2, 3))).hasRootCauseMessage("first");
        assertThat(stopped).isTrue();
        assertThat(calls).hasValue(1);
    }

    @Test
    void aSecondStageGetsATurnBeforeTheFirstEnds() {
        var secondHasRun = new AtomicBoolean();
        Stage<Integer> slow = _ -> {
            calls.incrementAndGet();
            LockSupport.parkNanos(secondHasRun.get() ? 0 : 10_000_000);
            return 0;
        };
        var first = CompletableFuture.runAsync(() -> run(slow, Collections.nCopies(2_000, 0)));
        waitUntil(() -> calls.get() >= 2);

        assertThat(run(_ -> calls.get(), List.of(0)).getFirst()).isLessThan(1_900);

        secondHasRun.set(true);
        first.join();
    }

    @Test
    void aStageThatWaitsForAThreadCanBeCancelled() {
        var released = new AtomicBoolean();
        Thread caller = Thread.currentThread();
        Stage<Integer> blocking = _ -> {
            calls.incrementAndGet();
            waitUntil(released::get);
            return 0;
        };
        var first = CompletableFuture.runAsync(() -> run(blocking, List.of(0, 1)));
        waitUntil(() -> calls.get() == 2);
        Thread.ofPlatform().start(() -> {
            waitUntil(() -> caller.getState() == Thread.State.WAITING);
            caller.interrupt();
        });

        assertThatThrownBy(() -> run(blocking, List.of(0))).isInstanceOf(CancellationException.class);

        assertThat(Thread.interrupted()).isTrue();
        released.set(true);
        first.join();
        assertThat(calls).hasValue(2);
    }

    @Test
    void anInterruptCancelsTheStageAndStaysSet() {
        Thread caller = Thread.currentThread();
        Stage<Integer> stage = task -> {
            caller.interrupt();
            waitUntil(task.isCancelled());
            return calls.incrementAndGet();
        };

        assertThatThrownBy(() -> run(stage, List.of(0))).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(calls).hasValue(1);
    }

    private interface Slight extends Stage<Integer> {
        @Override
        default boolean isSlight(BlockStore blocks) {
            return true;
        }
    }

    private static boolean isOnWorker() {
        return Thread.currentThread().getName().equals("colonnade-worker");
    }

    @Test
    void aSlightStageRunsOnTheCallersThread() {
        assertThat(run((Slight) _ -> isOnWorker() ? 1 : 0, List.of(0, 1, 2))).containsExactly(0, 0, 0);
    }

    @Test
    void aTaskThatLeavesTheCallersThreadKeepsAllItsAttempts() {
        Slight stage = task -> {
            Borrowed.requireWorker();
            throw new IllegalStateException(calls.incrementAndGet() + " calls, attempt " + task.number());
        };
        assertThatThrownBy(() -> run(stage, List.of(0))).hasRootCauseMessage("3 calls, attempt 2");
    }

    @Test
    void workersTakeTheRestOfASlightStageThatDragsOn() {
        Slight stage = task -> {
            calls.incrementAndGet();
            waitUntil(() -> task.isCancelled().getAsBoolean() || calls.get() == 3);
            return isOnWorker() ? 1 : 0;
        };
        try (var wide = newRunner(3)) {
            List<Integer> results = new ArrayList<>();
            wide.run(stage, List.of(0, 1, 2), (result, _) -> results.add(result));
            assertThat(results).containsExactly(0, 1, 1);
        }
    }

    @Test
    void callersAndWorkersTogetherRunNoMoreTasksThanThereAreThreads() {
        var most = new AtomicInteger();
        Slight stage = task -> {
            most.accumulateAndGet(calls.incrementAndGet(), Math::max);
            LockSupport.parkNanos(1_000_000);
            task.checkNotCancelled();
            return calls.decrementAndGet();
        };
        Stream.generate(() -> CompletableFuture.runAsync(
                        () -> run(stage, Collections.nCopies(4, 0)), Thread::startVirtualThread))
                .limit(40)
                .toList()
                .forEach(CompletableFuture::join);
        assertThat(most).hasValue(2);
    }

    @Test
    void anInterruptCancelsATaskOnTheCallersThread() {
        Slight stage = task -> {
            calls.incrementAndGet();
            Thread.currentThread().interrupt();
            task.checkNotCancelled();
            return 0;
        };
        assertThatThrownBy(() -> run(stage, List.of(0, 1))).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(calls).hasValue(1);
    }
}
