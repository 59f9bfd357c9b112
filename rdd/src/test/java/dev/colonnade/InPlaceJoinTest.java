package dev.colonnade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.engine.DatasetParts;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// A dataset's join moves only its smaller side, unless something could tell.
class InPlaceJoinTest {
    private static final int ROWS = 200_000;
    private static final int KEYS = 50;
    private static final int PARTITIONS = 4;

    @RegisterExtension
    final Contexts contexts = new Contexts();

    private final Colonnade ctx = contexts.open();

    /// One key in six has no label.
    private PairRdd<Long, Long> facts() {
        return ctx.range(0, ROWS, PARTITIONS).mapToPair(row -> Pair.of(row % (KEYS + 10), row));
    }

    private PairRdd<Long, Long> labels() {
        return ctx.range(0, KEYS, 2).mapToPair(key -> Pair.of(key, key % 5));
    }

    private static Map<Long, Long> sumsByLabel() {
        return LongStream.range(0, ROWS)
                .filter(row -> row % (KEYS + 10) < KEYS)
                .boxed()
                .collect(Collectors.toMap(row -> row % (KEYS + 10) % 5, row -> row, Long::sum));
    }

    private static PairRdd<Long, Long> byLabel(PairRdd<Long, Pair<Long, Long>> joined) {
        return joined.values().mapToPair(match -> Pair.of(match.value(), match.key()));
    }

    private boolean movedTheFacts() {
        return ctx.lastJob().shuffledRows() > ROWS / 2;
    }

    @Test
    void beforeAnotherShuffle() {
        PairRdd<Long, Long> sums = byLabel(facts().join(labels())).reduceByKey(Long::sum);

        assertThat(sums.explain()).contains("broadcast join");
        assertThat(sums.collectAsMap()).isEqualTo(sumsByLabel());
        assertThat(movedTheFacts()).isFalse();
    }

    @Test
    void beforeATotal() {
        assertThat(labels().rightOuterJoin(facts()).count()).isEqualTo(ROWS);
        assertThat(ctx.lastJob().shuffledRows()).isEqualTo(KEYS);
    }

    @Test
    void oneAfterTheOther() {
        PairRdd<Long, Long> twice = byLabel(byLabel(facts().join(labels())).join(labels()));

        assertThat(twice.reduceByKey(Long::sum).collectAsMap()).isEqualTo(sumsByLabel());
        assertThat(movedTheFacts()).isFalse();
    }

    @Test
    void notIfALambdaAsksForItsPartition() {
        Map<Long, Long> misplaced = facts().join(labels())
                .mapToPair(match -> Pair.of(match.key() % PARTITIONS - TaskContext.getPartitionId(), 1L))
                .reduceByKey(Long::sum)
                .collectAsMap();

        assertThat(misplaced).containsOnlyKeys(0L);
    }

    @Test
    void notBeforeAFoldWhoseZeroCountsForEachPartition() {
        Map<Long, Long> partitionsOfKey = facts().join(labels())
                .mapToPair(match -> Pair.of(match.key(), 0L))
                .foldByKey(1L, Long::sum)
                .collectAsMap();

        assertThat(partitionsOfKey.values()).containsOnly(1L);
    }

    @Test
    void notForTheCountsOfPartitions() {
        List<Long> indexes = facts().join(labels()).zipWithIndex().values().collect();

        assertThat(indexes)
                .isEqualTo(LongStream.range(0, indexes.size()).boxed().toList());
    }

    @Test
    void notIfTheJoinIsCachedLater() {
        PairRdd<Long, Pair<Long, Long>> joined = facts().join(labels());
        PairRdd<Long, Long> sums = byLabel(joined).reduceByKey(Long::sum);
        joined.cache();

        assertThat(sums.collectAsMap()).isEqualTo(sumsByLabel());
        assertThat(movedTheFacts()).isTrue();
        joined.unpersist();
    }

    @Test
    void notIfASideWouldBeCountedTwice() {
        LongAccumulator seen = ctx.longAccumulator();
        PairRdd<Long, Pair<Long, Long>> joined = facts().mapValues(row -> {
                    seen.add(1);
                    return row;
                })
                .join(labels());

        assertThat(joined.count()).isEqualTo(joined.count());
        assertThat(seen.value()).isEqualTo(ROWS);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, -3, 1_000_003})
    void theSmallSideMayOutgrowTheCache(long step) {
        int keys = 150_000;
        PairRdd<Long, Long> many = ctx.range(0, keys, 2).mapToPair(key -> Pair.of(key * step, key));
        PairRdd<Long, Long> more = ctx.range(0, 8L * keys, 2).mapToPair(row -> Pair.of(row % keys * step, 0L));

        assertThat(more.join(many).values().map(Pair::value).reduce(Long::sum)).isEqualTo(8L * keys * (keys - 1) / 2);
        assertThat(ctx.lastJob().shuffledRows()).isEqualTo(keys);
    }

    @Test
    void aLongPartitionIsJoinedInWindows() {
        int keys = 150_001;
        long rows = 5_000_000;
        PairRdd<Long, Long> many = ctx.range(0, keys, 1).mapToPair(key -> Pair.of(key * 1_000_003, 1L));
        PairRdd<Long, Long> more =
                ctx.range(7, rows + 7, 1).mapToPair(row -> Pair.of(row % (2L * keys) * 1_000_003, row));

        long peak = DatasetParts.access()
                .open(ctx)
                .peakMemoryDuring(() -> assertThat(more.leftOuterJoin(many)
                                .values()
                                .map(match -> match.key() * match.value().orElse(2L))
                                .reduce(Long::sum))
                        .isEqualTo(LongStream.range(7, rows + 7)
                                .map(row -> row % (2L * keys) < keys ? row : 2 * row)
                                .sum()));
        assertThat(ctx.lastJob().shuffledRows()).isEqualTo(keys);
        assertThat(peak).isLessThan(rows * 2 * Long.BYTES * 3 / 4);
    }

    record LastDigit(int number) {
        @Override
        public boolean equals(Object other) {
            return other instanceof LastDigit(int theirs) && theirs % 10 == number % 10;
        }

        @Override
        public int hashCode() {
            return number % 10;
        }
    }

    @Test
    void keysWithAnEqualsOfTheirOwnAreNotLookedUpAsNumbers() {
        PairRdd<LastDigit, Long> digits = ctx.range(0, 10, 1).keyBy(row -> new LastDigit(row.intValue()));

        assertThat(ctx.range(0, 100, 1)
                        .keyBy(row -> new LastDigit(row.intValue()))
                        .join(digits)
                        .count())
                .isEqualTo(100);
    }
}
