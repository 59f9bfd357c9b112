package dev.colonnade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class PersistTest {
    private static final int PARTITIONS = 12;

    /// A partition takes a megabyte.
    private static final long ROWS_EACH = 1 << 17;

    @AutoClose
    private final Rig rig = Rig.withMegabytes(8);

    private final AtomicInteger computed = new AtomicInteger();

    private Rdd<Long> numbers(int partitions) {
        return rig.ctx.range(0, partitions, partitions).flatMap(partition -> {
            computed.incrementAndGet();
            return LongStream.range(partition * ROWS_EACH, (partition + 1) * ROWS_EACH)
                    .iterator();
        });
    }

    /// Checks the elements, and returns how many partitions were computed for them.
    private int computedFor(Rdd<Long> numbers) {
        computed.set(0);
        long rows = numbers.getNumPartitions() * ROWS_EACH;
        assertThat(numbers.reduce(Long::sum)).isEqualTo(rows * (rows - 1) / 2);
        return computed.get();
    }

    @ParameterizedTest
    @EnumSource(names = {"MEMORY_ONLY", "MEMORY_AND_DISK", "DISK_ONLY"})
    void eachLevelKeepsPartitionsWhereItSaysUntilUnpersist(StorageLevel level) {
        Rdd<Long> numbers = numbers(3).persist(level);

        assertThat(computedFor(numbers)).isEqualTo(3);
        assertThat(computedFor(numbers)).isZero();
        assertThat(rig.ctx.memoryUsed() == 0).isEqualTo(level == StorageLevel.DISK_ONLY);
        assertThat(rig.ctx.diskUsed() > 0).isEqualTo(level == StorageLevel.DISK_ONLY);
        assertThatThrownBy(() -> numbers.persist(StorageLevel.NONE)).hasMessageContaining("unpersist() it first");

        numbers.unpersist();
        rig.assertEmpty();
        assertThat(computedFor(numbers)).isEqualTo(3);
    }

    @ParameterizedTest
    @EnumSource(names = {"MEMORY_ONLY", "MEMORY_AND_DISK", "DISK_ONLY"})
    void aDatasetLargerThanMemoryIsStillWorthPersisting(StorageLevel level) {
        Rdd<Long> numbers = numbers(PARTITIONS).persist(level);
        computedFor(numbers);

        for (int action = 0; action < 3; action++) {
            if (level == StorageLevel.MEMORY_ONLY) {
                assertThat(computedFor(numbers)).isBetween(PARTITIONS - 8, PARTITIONS - 4);
                assertThat(rig.ctx.diskUsed()).isZero();
            } else {
                assertThat(computedFor(numbers)).isZero();
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"100, 1", "1000, 2"})
    void repeatedStringsTakeAsFewBytesAsTheirNumberAllows(int distinct, int bytesEach) {
        try (Colonnade ctx = Colonnade.builder().backend(Backend.SCALAR).build()) {
            int rows = 1 << 19;
            // They come in order, so the first chunk has fewer than the second.
            Rdd<String> names = ctx.range(0, rows, 1)
                    .map(row -> "name" + row * distinct / rows)
                    .cache();
            assertThat(names.count()).isEqualTo(rows);
            assertThat(ctx.memoryUsed()).isLessThan((long) rows * bytesEach + (64 << 10));
            assertThat(names.countByValue())
                    .isEqualTo(LongStream.range(0, rows)
                            .mapToObj(row -> "name" + row * distinct / rows)
                            .collect(Collectors.groupingBy(name -> name, Collectors.counting())));
            names.unpersist();
        }
    }

    @Test
    void theDatasetThatWasUsedLongestAgoMakesRoom() {
        Rdd<Long> first = numbers(3).cache();
        Rdd<Long> second = numbers(3).cache();
        Stream.of(first, second, first, numbers(3).cache()).forEach(this::computedFor);

        assertThat(computedFor(first)).isZero();
        assertThat(computedFor(second)).isPositive();
    }

    @Test
    void aShuffleDropsOneCacheAndMovesAnotherToDisk() {
        Rdd<Long> dropped = numbers(2).cache();
        Rdd<Long> moved = numbers(2).persist(StorageLevel.MEMORY_AND_DISK);
        Stream.of(dropped, moved, numbers(PARTITIONS).repartition(PARTITIONS)).forEach(this::computedFor);

        assertThat(computedFor(moved)).isZero();
        assertThat(computedFor(dropped)).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource(names = {"MEMORY_ONLY", "DISK_ONLY"})
    void unpersistWhileATaskReadsOrWritesLeavesNothing(StorageLevel level) {
        Rdd<Long> numbers = numbers(3).persist(level);
        computedFor(numbers);
        Rdd<Long> reading = numbers.map(n -> {
            if (n == 5) {
                numbers.unpersist();
            }
            return n;
        });

        assertThat(computedFor(reading)).isEqualTo(2);
        rig.assertEmpty();

        rig.at = point -> {
            if (point == Rig.Point.BEFORE_CHUNK) {
                numbers.unpersist();
            }
        };
        assertThat(computedFor(numbers.persist(level))).isEqualTo(3);
        rig.assertEmpty();
    }

    @Test
    void cachesShufflesAndCheckpointsGoOnceUnreachable() {
        List<Rdd<Long>> datasets = new ArrayList<>(List.of(
                numbers(2).cache(),
                numbers(2).persist(StorageLevel.DISK_ONLY),
                numbers(2).localCheckpoint().map(n -> n),
                numbers(2).repartition(2)));
        datasets.forEach(this::computedFor);
        System.gc();
        assertThat(datasets).allMatch(dataset -> computedFor(dataset) == 0);

        datasets.clear();

        Rig.collectUntil(() -> rig.ctx.memoryUsed() == 0 && rig.disk.openFiles() == 0);
    }
}
