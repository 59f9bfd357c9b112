package dev.colonnade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// A job that cannot go on gives one clear error, frees everything, and leaves its old output and its context whole.
@Timeout(300)
class StoppedJobsTest {
    private static final long ROWS = 60_000;
    private static final int PLACES = Boolean.getBoolean("colonnade.fullSize") ? Integer.MAX_VALUE : 8;

    @AutoClose
    private final Rig rig = Rig.withMegabytes(8);

    @TempDir
    private Path folder;

    private String output() {
        return folder.resolve("out").toString();
    }

    /// It spills a cache, two shuffles, a split bucket and a huge group.
    private void job() {
        PairRdd<Long, String> pairs = rig.ctx
                .range(0, ROWS, 3)
                .mapToPair(n -> Pair.of(n % 2 == 0 ? -1 : n, "x".repeat(200) + n))
                .persist(StorageLevel.DISK_ONLY);
        try {
            pairs.sortByKey().groupByKey(2).mapValues(Workload::size).saveAsTextFile(output(), SaveMode.OVERWRITE);
        } finally {
            pairs.unpersist();
        }
    }

    private void saveOldOutput() {
        rig.ctx.parallelize(List.of("old"), 1).repartition(1).saveAsTextFile(output(), SaveMode.OVERWRITE);
        rig.held().forEach(rig::lose);
    }

    private void assertNothingHappened() {
        rig.assertEmpty();
        assertThat(folder.toFile().list()).containsExactly("out");
        assertThat(rig.ctx.textFile(output()).collect()).containsExactly("old");
    }

    private void assertTheJobStillRuns() {
        job();
        assertThat(rig.ctx.textFile(output()).count()).isEqualTo(ROWS / 2 + 1);
    }

    /// Evenly spaced, from the first to nearly the last.
    private static IntStream placesAmong(int count) {
        return IntStream.iterate(0, place -> place < count - 2, place -> place + Math.max(1, (count - 3) / PLACES));
    }

    @Test
    void aDiskThatFillsUpAtAnyWrite() {
        job();
        int writes = rig.disk.writes.get();
        saveOldOutput();

        placesAmong(writes).forEach(write -> {
            rig.disk.plan = FaultyDisk.fullFrom(rig.disk.writes.get() + write);

            assertThatThrownBy(this::job)
                    .as("write %d of %d", write, writes)
                    .isInstanceOf(ColonnadeException.class)
                    .hasMessageStartingWith("Cannot write temporary data to /scratch (No space left on device)")
                    .hasNoCause();
            assertNothingHappened();
        });
        rig.disk.plan = FaultyDisk.SOUND;
        assertTheJobStillRuns();
    }

    @Test
    void anInterruptInAnyTaskOrSpill() {
        var events = new AtomicInteger();
        var chosen = new AtomicInteger(-1);
        Thread caller = Thread.currentThread();
        Runnable event = () -> {
            if (events.getAndIncrement() == chosen.get()) {
                caller.interrupt();
            }
        };
        rig.at = _ -> event.run();
        rig.disk.plan = _ -> {
            event.run();
            return Optional.empty();
        };
        job();
        int count = events.get();
        saveOldOutput();

        placesAmong(count).forEach(place -> {
            chosen.set(events.get() + place);

            assertThatThrownBy(this::job).as("event %d of %d", place, count).isInstanceOf(CancellationException.class);
            assertThat(Thread.interrupted()).isTrue();
            assertNothingHappened();
        });
        assertTheJobStillRuns();
    }

    @Test
    void anElementLargerThanTheLimit() {
        saveOldOutput();
        Rdd<String> strings = rig.ctx.range(0, 100_000, 2).map(n -> "x".repeat(n == 99_999 ? 9 << 20 : 100));

        assertThatThrownBy(() -> strings.repartition(2).saveAsTextFile(output(), SaveMode.OVERWRITE))
                .hasMessageStartingWith("Out of off-heap memory")
                .hasNoCause();
        assertNothingHappened();
    }

    /// Each never ends, in another kind of work.
    private List<RddLike<?, ?>> endless() {
        Rdd<Long> forever = rig.ctx.range(0, Long.MAX_VALUE, 2);
        PairRdd<Integer, Long> oneKey = rig.ctx.range(0, 60_000).keyBy(_ -> 1);
        return List.of(
                forever.filter(n -> n % 7 == 9),
                forever.repartition(2),
                forever.keyBy(n -> n % 3).reduceByKey(Long::sum),
                forever.map(n -> n).persist(StorageLevel.DISK_ONLY),
                forever.map(n -> n).localCheckpoint(),
                forever.cartesian(rig.ctx.range(0, 10)),
                oneKey.join(oneKey).filter(Route.CALLED.of(_ -> false)));
    }

    @Test
    void cancellingAFutureStopsEveryKindOfWork() {
        Set<Thread> workers = ConcurrentHashMap.newKeySet();
        rig.at = _ -> workers.add(Thread.currentThread());
        for (RddLike<?, ?> dataset : endless()) {
            workers.clear();
            Future<Long> count = dataset.countAsync();
            waitUntil(() -> !workers.isEmpty());
            LockSupport.parkNanos(100_000_000);

            count.cancel(false);

            assertThatThrownBy(count::get).as(dataset.toDebugString()).isInstanceOf(CancellationException.class);

            waitUntil(() -> !isAlive("colonnade-job"));
            rig.assertEmpty();
        }
        rig.ctx.close();
        waitUntil(() -> workers.stream().noneMatch(Thread::isAlive));
    }

    private static boolean isAlive(String name) {
        return Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().equals(name));
    }

    private static void waitUntil(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            assertThat(Thread.currentThread().isInterrupted()).as("timed out").isFalse();
            LockSupport.parkNanos(1_000_000);
        }
    }

    @Test
    void closingWaitsForAnAsyncActionAndEndsAnIterator() throws Exception {
        Iterator<Long> iterator = rig.ctx.range(0, 4, 2).repartition(2).toLocalIterator();
        iterator.next();
        var started = new CountDownLatch(1);
        rig.at = _ -> started.countDown();
        Future<Long> count = rig.ctx.range(0, 2_000_000, 4).repartition(3).countAsync();
        started.await();

        rig.ctx.close();

        assertThat(count.get()).isEqualTo(2_000_000);
        assertThatThrownBy(() -> iterator.forEachRemaining(_ -> {})).hasMessage("The context is closed");
        assertThatThrownBy(rig.ctx.range(0, 1).countAsync()::get).hasRootCauseMessage("The context is closed");
    }

    @Test
    void closingRacesWithUnpersist() {
        for (int round = 0; round < 30; round++) {
            Colonnade ctx = Colonnade.builder().threads(2).build();
            Rdd<Long> cached = ctx.range(0, 1_000, 500).cache();
            cached.count();
            long full = ctx.memoryUsed();
            var unpersisting = CompletableFuture.runAsync(cached::unpersist);
            while (ctx.memoryUsed() == full) {
                Thread.onSpinWait();
            }

            ctx.close();

            assertThat(ctx.memoryUsed()).isZero();
            unpersisting.join();
        }
    }

    @Test
    void temporaryFilesHaveNoNameThatAnyoneCouldOpen() {
        try (Colonnade ctx = Colonnade.builder().tempDir(folder).build()) {
            ctx.range(0, 1_000).persist(StorageLevel.DISK_ONLY).count();

            assertThat(ctx.diskUsed()).isPositive();
            assertThat(folder).isEmptyDirectory();
        }
    }
}
