package dev.colonnade;

import static dev.colonnade.Samples.groups;
import static dev.colonnade.Samples.listOf;
import static dev.colonnade.Samples.reducedByKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.Samples.Digits;
import dev.colonnade.Samples.Totals;
import dev.colonnade.function.Function;
import dev.colonnade.internal.kernels.partition.Buckets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShuffleTest {
    @RegisterExtension
    final Contexts contexts = new Contexts();

    @ParameterizedTest
    @EnumSource(names = {"SCALAR", "SIMD"})
    void theMapSideStopsCombiningKeysThatRarelyRepeat(Backend backend) {
        Colonnade ctx = contexts.open(backend);
        long distinct = 400_000;
        PairRdd<Long, Long> counts = ctx.range(0, 2 * distinct, 1)
                .mapToPair(n -> Pair.of(Math.min(n, distinct) * 0x9E3779B97F4A7C15L, 1L))
                .reduceByKey(Long::sum, 3);

        assertThat(counts.map(pair -> new Totals(pair.value(), 1)).reduce(Totals::plus))
                .isEqualTo(new Totals(2.0 * distinct, distinct + 1));
        assertThat(ctx.lastJob().shuffledRows()).isEqualTo(2 * distinct);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 30_000})
    void stringKeysAreCombinedBeforeTheShuffleAndInOrder(int distinct) {
        Colonnade ctx = contexts.open(Backend.SIMD);
        List<Pair<String, Digits>> list = listOf(120_000, row -> Pair.of("key " + row % distinct, Digits.of(row)));
        Map<String, Digits> expected = reducedByKey(list, Digits::then);

        for (var pairs : List.of(ctx.parallelizePairs(list, 2), contexts.cache(ctx.parallelizePairs(list, 2)))) {
            assertThat(groups(pairs.reduceByKey(Digits::then, 5))).isEqualTo(expected);
            assertThat(ctx.lastJob().shuffledRows()).isEqualTo(2L * distinct);
            assertThat(ctx.lastJob().fallbacks()).isEmpty();
        }
    }

    @Test
    void theMapSideAlsoStopsCombiningStringsThatRarelyRepeat() {
        Colonnade ctx = contexts.open();
        long distinct = 300_000;

        assertThat(ctx.range(0, 2 * distinct, 1)
                        .map(n -> "k" + n % distinct)
                        .distinct()
                        .count())
                .isEqualTo(distinct);
        assertThat(ctx.lastJob().shuffledRows()).isEqualTo(2 * distinct);
    }

    @Test
    void rowsThatAFilterDropsDoNotCountAsCombined() {
        Colonnade ctx = contexts.open();
        long distinct = 600_000;
        // A table holds less than half of the keys, and the last rows all have one, which it would combine.
        Rdd<Long> keys = ctx.range(0, 4 * distinct, 1)
                .filter(n -> n % 2 == 0)
                .map(n -> Math.min(n, 2 * distinct) * 0x9E3779B97F4A7C15L);

        assertThat(keys.distinct().count()).isEqualTo(distinct + 1);
        assertThat(ctx.lastJob().shuffledRows()).isEqualTo(2 * distinct);
    }

    @Test
    void stringsThatAFilterDropsDoNotFillTheTable() {
        Colonnade ctx = contexts.open();
        Rdd<String> names = contexts.cache(ctx.range(0, 600_000, 1).map(n -> n % 100 == 0 ? "kept" : "dropped " + n));

        assertThat(names.filter(name -> name.length() < 5).distinct().collect()).containsExactly("kept");
        assertThat(ctx.lastJob().shuffledRows()).isEqualTo(1);
    }

    record Everything() {}

    @Test
    void aKeyMayHaveNoColumns() {
        PairRdd<Everything, Long> pairs = contexts.open().range(0, 10, 2).keyBy(_ -> new Everything());

        assertThat(pairs.join(pairs).count()).isEqualTo(100);
        assertThat(pairs.groupByKey().count()).isOne();
    }

    @Test
    void keysThatRarelyRepeatAreCombinedAsOthersAre() {
        int keys = 150_000;
        // Every fiftieth key comes twice, in different partitions, and the two halves of a key collide in its hash.
        PairRdd<Long, Long> pairs = contexts.open()
                .range(0, keys + keys / 50, 3)
                .map(row -> row < keys ? row : (row - keys) * 50)
                .mapToPair(key -> Pair.of(key % 1000 == 0 ? key << 32 | key : key, 1L));
        List<Pair<Long, Long>> counts = pairs.reduceByKey(Long::sum, 1).collect();

        assertThat(counts)
                .hasSize(keys)
                .allMatch(count -> count.value() == (count.key().intValue() % 50 == 0 ? 2 : 1));
        assertThat(counts.stream().map(count -> Buckets.spread(count.key().hashCode())))
                .isSorted();
    }

    @Test
    void rowsStayInOrderAfterCombiningStops() {
        int keys = 290_000;
        List<Pair<Long, Digits>> list = listOf(2 * keys, row -> Pair.of(row % keys * 1_000_003L, Digits.of(row)));

        assertThat(groups(
                        contexts.open(Backend.SCALAR).parallelizePairs(list, 1).reduceByKey(Digits::then, 2)))
                .isEqualTo(reducedByKey(list, Digits::then));
    }

    @ParameterizedTest
    @EnumSource
    void pairsThatKeepTheirKeysAreNotShuffledAgain(Route route) {
        Colonnade ctx = contexts.open(route.backend);
        PairRdd<Long, Long> kept = ctx.range(0, 300, 2)
                .mapToPair(n -> Pair.of(n % 3, 1L))
                .reduceByKey(Long::sum)
                .mapValues(route.of(count -> count + 1))
                .filter(route.of(pair -> pair.key() > 0));

        assertThat(groups(kept.reduceByKey(Long::sum))).isEqualTo(Map.of(1L, 101L, 2L, 101L));
        assertThat(ctx.lastJob().shuffledRows()).isEqualTo(6);
        assertThat(groups(kept.reduceByKey(Long::sum, 3))).isEqualTo(Map.of(1L, 101L, 2L, 101L));
        assertThat(ctx.lastJob().shuffledRows()).as("the first shuffle is kept").isEqualTo(2);
        assertThat(groups(kept.mapToPair(pair -> Pair.of(0, pair.value())).reduceByKey(Long::sum)))
                .isEqualTo(Map.of(0, 202L));
    }

    @ParameterizedTest
    @EnumSource(names = {"SCALAR", "SIMD", "CALLED"})
    void stringsAndBoxesGoWhereSparkPutsThem(Route route) {
        Rdd<Long> numbers = contexts.open(route.backend).range(-100, 100);
        List<Function<Long, Object>> keys = List.of(
                n -> n << 30,
                n -> n.intValue(),
                n -> n / 3.0,
                n -> n / 3f,
                n -> "é" + n,
                n -> n > 0,
                n -> n.shortValue(),
                n -> n.byteValue(),
                n -> (char) n.intValue(),
                n -> n > 0 ? n : null);
        for (Function<Long, Object> key : keys) {
            PairRdd<Object, Integer> reduced =
                    numbers.map(key).mapToPair(k -> Pair.of(k, 1)).reduceByKey(route.combining(Integer::sum), 7);
            List<List<Object>> partitions =
                    reduced.<Object>map(Pair::key).glom().collect();

            assertThat(partitions.stream().mapToInt(List::size).sum()).isGreaterThan(1);
            for (int partition = 0; partition < 7; partition++) {
                for (Object placed : partitions.get(partition)) {
                    assertThat(Math.floorMod(Objects.hashCode(placed), 7))
                            .as("%s", placed)
                            .isEqualTo(partition);
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void arrayKeysAndNullPairsAreRefused(Route route) {
        Rdd<Long> numbers = contexts.open(route.backend).range(0, 10);
        PairRdd<Long, Long> holed = numbers.mapToPair(route.toPair(n -> n == 7 ? null : Pair.of(n, n)));

        assertThatThrownBy(numbers.mapToPair(route.toPair(n -> Pair.of(new long[] {n}, n)))
                        .reduceByKey(Long::sum)::count)
                .hasMessageContaining("An array cannot be a key");
        assertThatThrownBy(holed.reduceByKey(Long::sum)::count).hasMessageContaining("null in place of a pair");
        assertThatThrownBy(holed.mapValues(n -> n)::count).hasMessageContaining("null in place of a pair");
        assertThatThrownBy(holed::collectAsMap).hasMessageContaining("null in place of a pair");
    }

    @ParameterizedTest
    @EnumSource
    void nullValuesReachTheCombiner(Route route) {
        PairRdd<Long, Long> pairs =
                contexts.open(route.backend).range(0, 12, 2).mapToPair(n -> Pair.of(n % 2, n % 4 == 0 ? n : null));

        assertThat(groups(pairs.reduceByKey(route.combining((a, b) -> a == null ? b : b == null ? a : (Long) (a + b)))))
                .containsEntry(0L, 12L)
                .containsEntry(1L, null);
        assertThatThrownBy(pairs.reduceByKey(route.combining(Long::sum))::count)
                .hasCauseInstanceOf(NullPointerException.class);
    }
}
