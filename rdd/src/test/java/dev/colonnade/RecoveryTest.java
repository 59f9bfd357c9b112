package dev.colonnade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.FaultyDisk.Damage;
import dev.colonnade.Rig.Point;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/// One fault at a time: the answer stays, only what is needed is computed again, and accumulators count once.
@Timeout(120)
class RecoveryTest {
    private static final int PARTITIONS = 4;
    private static final long ROWS = 400_000;

    @AutoClose
    private final Rig rig = new Rig(Rig.megabytes(4).maxTaskAttempts(2));

    private final AtomicInteger computed = new AtomicInteger();
    private final LongAccumulator rows = rig.ctx.longAccumulator();

    /// Counts the partitions that are computed, and their rows.
    private Rdd<Long> numbers(long count) {
        return rig.ctx.range(0, count, PARTITIONS).map(n -> {
            if (n % (count / PARTITIONS) == 0) {
                computed.incrementAndGet();
            }
            rows.add(1);
            return n;
        });
    }

    private static long sum(long count) {
        return count * (count - 1) / 2;
    }

    @ParameterizedTest
    @EnumSource(names = {"MEMORY_ONLY", "MEMORY_AND_DISK", "DISK_ONLY"})
    void aLostPartitionOfACacheIsComputedAndStoredAgain(StorageLevel level) {
        Rdd<Long> cached = numbers(1_000).persist(level);
        List<Long> before = cached.collect();

        rig.lose(rig.held().get(2));

        assertThat(cached.collect()).isEqualTo(before);
        assertThat(cached.collect()).isEqualTo(before);
        assertThat(computed).hasValue(PARTITIONS + 1);
        assertThat(rows.value()).isEqualTo(1_000);
    }

    @ParameterizedTest
    @CsvSource({"DISK_ONLY,FLIPPED", "DISK_ONLY,LOST", "MEMORY_AND_DISK,TRUNCATED", "MEMORY_AND_DISK,FLIPPED"})
    void aDamagedPartitionOfACacheIsComputedAgain(StorageLevel level, Damage damage) {
        rig.disk.plan = FaultyDisk.once(0, damage);
        Rdd<Long> cached = numbers(2 * ROWS).persist(level);

        assertThat(cached.reduce(Long::sum)).isEqualTo(sum(2 * ROWS));
        assertThat(cached.reduce(Long::sum)).isEqualTo(sum(2 * ROWS));
        assertThat(rig.disk.damagedReads).hasValue(1);
        assertThat(computed).hasValue(PARTITIONS + 1);
        assertThat(rows.value()).isEqualTo(2 * ROWS);
    }

    @ParameterizedTest
    @EnumSource
    void aDamagedShuffleBlockRunsOneMapTaskAgain(Damage damage) {
        rig.disk.plan = FaultyDisk.once(0, damage);

        assertThat(numbers(2 * ROWS).repartition(3).reduce(Long::sum)).isEqualTo(sum(2 * ROWS));
        assertThat(rig.disk.damagedReads).hasPositiveValue();
        assertThat(computed).hasValue(PARTITIONS + 1);
        assertThat(rows.value()).isEqualTo(2 * ROWS);
    }

    @Test
    void aLossGoesBackThroughShufflesThatAreGoneAndStopsAtACache() {
        Rdd<Long> twice = numbers(1_000).cache().repartition(3).repartition(2);
        List<Long> before = twice.collect();
        var once = new AtomicBoolean(true);
        rig.stored.clear();

        rig.losesOnLease = _ -> once.getAndSet(false);

        assertThat(twice.collect()).isEqualTo(before);
        assertThat(rig.stored)
                .as("the first shuffle, and one block of the second")
                .hasSize(PARTITIONS + 1);
        assertThat(computed).hasValue(PARTITIONS);
    }

    @ParameterizedTest
    @EnumSource
    void aDamagedScratchBlockRunsOnlyItsTaskAgain(Damage damage) {
        rig.disk.plan = FaultyDisk.once(0, damage);
        var pairs = rig.ctx.range(1, 2, 1).cartesian(numbers(6 * ROWS));

        assertThat(pairs.values().reduce(Long::sum)).isEqualTo(sum(6 * ROWS));
        assertThat(rig.disk.damagedReads).hasValue(1);
        assertThat(computed).hasValue(PARTITIONS + 1);
        assertThat(rows.value()).isEqualTo(6 * ROWS);
    }

    private static long total(Iterable<Long> group) {
        long total = 0;
        for (long value : group) {
            total += value;
        }
        return total;
    }

    @Test
    void aHugeGroupThatIsDamagedInItsOwnTaskIsBuiltAgain() {
        var once = new AtomicBoolean(true);
        var totals = numbers(ROWS).groupBy(_ -> 7L, 1).mapValues(group -> {
            if (once.getAndSet(false)) {
                rig.disk.damageFiles(Damage.FLIPPED);
            }
            return total(group);
        });

        assertThat(totals.values().collect()).containsExactly(sum(ROWS));
        assertThat(rig.disk.damagedReads).hasPositiveValue();
        assertThat(rows.value()).isEqualTo(ROWS);
    }

    @Test
    void aHugeGroupThatIsDamagedInACacheIsBuiltAgain() {
        var totals = numbers(ROWS).groupBy(_ -> 7L, 1).cache().repartition(2).map(pair -> total(pair.value()));
        assertThat(totals.collect()).containsExactly(sum(ROWS));

        rig.disk.damageFiles(Damage.TRUNCATED);

        assertThat(totals.collect()).containsExactly(sum(ROWS));
        assertThat(rig.disk.damagedReads).hasPositiveValue();
        assertThat(rows.value()).isEqualTo(ROWS);
    }

    @Test
    void aDiskThatDamagesEverythingGivesOneClearError() {
        rig.disk.plan = _ -> Optional.of(Damage.FLIPPED);
        Rdd<Long> cached = numbers(1_000).persist(StorageLevel.DISK_ONLY);

        assertThatThrownBy(cached::collect)
                .isInstanceOf(ColonnadeException.class)
                .hasMessageContainingAll("lost the same data again and again", "/scratch", "checksum");
        cached.unpersist();
        rig.assertEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aTaskThatFailsAnywhereIsCountedOnce(Point point) {
        var passes = new AtomicInteger();
        for (int failing = 0; failing == 0 || failing < passes.get() - 1; failing++) {
            int chosen = failing;
            passes.set(0);
            rows.reset();
            rig.at = reached -> {
                if (reached == point && passes.getAndIncrement() == chosen) {
                    throw new IllegalStateException("injected");
                }
            };
            var results = rig.ctx.longAccumulator();
            var sums = numbers(100)
                    .cache()
                    .keyBy(n -> n % 10)
                    .reduceByKey(Long::sum)
                    .cache();

            sums.foreach(pair -> results.add(pair.value()));

            assertThat(passes).hasValueGreaterThan(chosen);
            assertThat(results.value()).isEqualTo(sum(100));
            assertThat(rows.value()).as("failing at pass %d", chosen).isEqualTo(100);
        }
    }

    /// Counts its input, and takes a failure for its end.
    private static Iterator<Long> carelessCount(Iterator<Long> elements) {
        long count = 0;
        try {
            for (; elements.hasNext(); elements.next()) {
                count++;
            }
        } catch (RuntimeException _) {
            // The mistake under test.
        }
        return List.of(count).iterator();
    }

    @Test
    void aFunctionThatSwallowsAFailureOfItsInputStillFails() {
        Rdd<Long> failing = rig.ctx.range(0, 100, 1).map(n -> 1 / (n - 50));
        Rdd<Long> counts = failing.mapPartitions(RecoveryTest::carelessCount);

        for (Runnable job : List.<Runnable>of(
                counts::collect,
                counts::first,
                counts.map(n -> n + 1)::first,
                counts.mapPartitions(elements -> List.of(elements.next()).iterator())::collect,
                () -> failing.runJob(elements -> carelessCount(elements).next()))) {
            assertThatThrownBy(job::run).hasCauseInstanceOf(ArithmeticException.class);
        }
    }

    @Test
    void aFunctionThatSwallowsALostBlockRunsAgain() {
        rig.disk.plan = FaultyDisk.once(1, Damage.LOST);
        Rdd<Long> cached = numbers(ROWS).coalesce(1).persist(StorageLevel.DISK_ONLY);

        assertThat(cached.mapPartitions(RecoveryTest::carelessCount).first()).isEqualTo(ROWS);
        assertThat(rig.disk.damagedReads).hasValue(1);
    }
}
