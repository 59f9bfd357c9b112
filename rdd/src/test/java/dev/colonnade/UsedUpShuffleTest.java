package dev.colonnade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.internal.engine.DatasetParts;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/// A shuffle that fills a cache is freed as it is read, where writing it again would not show.
@Timeout(120)
class UsedUpShuffleTest {
    private static final long ROWS = 1 << 21;
    private static final long BYTES = ROWS * Long.BYTES;
    private static final long SUM = ROWS * (ROWS - 1) / 2;

    /// With one partition to fill, no task can lag behind another.
    @AutoClose
    private final Rig rig = new Rig(Colonnade.builder().threads(1).maxTaskAttempts(3));

    private final AtomicInteger calls = new AtomicInteger();

    private Rdd<Long> numbers() {
        return rig.ctx.range(0, ROWS, 3);
    }

    private long peakOfSumming(Rdd<Long> numbers) {
        return DatasetParts.access()
                .open(rig.ctx)
                .peakMemoryDuring(() -> assertThat(numbers.reduce(Long::sum)).isEqualTo(SUM));
    }

    @Test
    void theCacheTakesTheShufflesPlace() {
        assertThat(peakOfSumming(numbers().repartition(1).cache())).isLessThan(BYTES * 3 / 2);
    }

    @Test
    void soDoesThatOfAJoin() {
        PairRdd<Long, Long> few = rig.ctx.range(0, 10, 1).keyBy(key -> key);
        Rdd<Long> joined = numbers()
                .keyBy(number -> number % 10)
                .join(few, 3)
                .values()
                .map(Pair::key)
                .cache();

        assertThat(joined.reduce(Long::sum)).isEqualTo(SUM);
        assertThat(rig.ctx.memoryUsed()).isLessThan(BYTES * 3 / 2);
    }

    @Test
    void notIfNothingIsCached() {
        Rdd<Long> moved = numbers().repartition(2);
        moved.count();

        assertThat(moved.reduce(Long::sum)).isEqualTo(SUM);
        assertThat(rig.ctx.lastJob().shuffledRows()).isZero();
    }

    /// A job gives up when it has lost the same block nine times.
    @Test
    void otherJobsTakeItFromAReaderOnlyOnce() {
        try (var shared = new Rig(Colonnade.builder().threads(2))) {
            Rdd<Long> moved = shared.ctx.range(0, ROWS, 3).repartition(1);
            Rdd<Long> overtaken = moved.mapPartitions(numbers -> {
                calls.incrementAndGet();
                CompletableFuture.runAsync(() -> fillAndDropCache(moved)).join();
                return numbers;
            });

            assertThat(overtaken.reduce(Long::sum)).isEqualTo(SUM);
            assertThat(calls).hasValue(2);
        }
    }

    private static void fillAndDropCache(Rdd<Long> numbers) {
        Rdd<Long> negated = numbers.map(number -> -number).cache();
        assertThat(negated.reduce(Long::sum)).isEqualTo(-SUM);
        negated.unpersist();
    }

    @Test
    void notIfALambdaWouldBeCalledAgain() {
        Rdd<Long> counted = numbers().filter(_ -> calls.incrementAndGet() > 0);
        var hasFailed = new AtomicBoolean();

        assertThat(failing(counted, () -> !hasFailed.getAndSet(true)).reduce(Long::sum))
                .isEqualTo(SUM);
        assertThat(calls).hasValue((int) ROWS);
    }

    @Test
    void aTaskThatFailsGetsTheShuffleWrittenAgain() {
        assertThat(failing(numbers(), () -> calls.incrementAndGet() <= 2).reduce(Long::sum))
                .isEqualTo(SUM);
        assertThat(rig.ctx.lastJob().shuffledRows()).isEqualTo(2 * ROWS);
    }

    @Test
    void oneThatKeepsFailingSaysWhy() {
        assertThatThrownBy(failing(numbers(), () -> true)::count).hasRootCauseMessage("At the last row");
    }

    private Rdd<Long> failing(Rdd<Long> numbers, BooleanSupplier fails) {
        return numbers.repartition(1)
                .map(number -> {
                    if (number == ROWS - 1 && fails.getAsBoolean()) {
                        throw new IllegalStateException("At the last row");
                    }
                    return number;
                })
                .cache();
    }
}
