package dev.colonnade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.Workload.Data;
import dev.colonnade.Workload.Keys;
import dev.colonnade.Workload.Operator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/// Operators on more data than the memory limit.
@Timeout(1_200)
class SpillingTest {
    static Stream<Arguments> everyCombination() {
        return Stream.of(Operator.values())
                .flatMap(operator -> Stream.of(Data.values())
                        .flatMap(data -> Stream.of(Keys.values()).map(keys -> Arguments.of(operator, data, keys))));
    }

    private static void runTenTimes(int megabytes, int threads, Operator operator, Data data, Keys keys) {
        try (var rig = new Rig(Rig.megabytes(megabytes).threads(threads))) {
            new Workload(rig.ctx, data, keys, 10 * ((long) megabytes << 20)).run(operator);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "REDUCE,STRINGS,UNIFORM",
        "AGGREGATE,LONGS,SORTED",
        "GROUP,OBJECTS,SKEWED",
        "DISTINCT,LONGS,UNIFORM",
        "JOIN,RECORDS,SKEWED",
        "SORT,STRINGS,SKEWED",
        "REPARTITION,RECORDS,SORTED",
        "CARTESIAN,STRINGS,UNIFORM"
    })
    void eachOperatorSpills(Operator operator, Data data, Keys keys) {
        try (Rig rig = Rig.withMegabytes(16)) {
            new Workload(rig.ctx, data, keys, 32 << 20).run(operator);

            assertThat(rig.disk.writes).hasPositiveValue();
        }
    }

    @ParameterizedTest
    @MethodSource("everyCombination")
    @EnabledIfSystemProperty(named = "colonnade.fullSize", matches = "true")
    void tenTimesASmallLimit(Operator operator, Data data, Keys keys) {
        runTenTimes(16, 2, operator, data, keys);
    }

    @ParameterizedTest
    @CsvSource({
        "REDUCE,UNIFORM",
        "AGGREGATE,SORTED",
        "GROUP,SKEWED",
        "DISTINCT,UNIFORM",
        "JOIN,SORTED",
        "SORT,SKEWED",
        "REPARTITION,UNIFORM",
        "CARTESIAN,SORTED"
    })
    @EnabledIfSystemProperty(named = "colonnade.fullSize", matches = "true")
    void tenTimesTheLimitOnSixteenThreads(Operator operator, Keys keys) {
        runTenTimes(256, 16, operator, Data.STRINGS, keys);
    }

    @Test
    void concurrentJobsShareTheLimit() throws Exception {
        long bytes = Boolean.getBoolean("colonnade.fullSize") ? 640 << 20 : 24 << 20;
        try (var rig = new Rig(Rig.megabytes(64).threads(16));
                ExecutorService users = Executors.newCachedThreadPool()) {
            List<Future<?>> jobs = Stream.of(Operator.REDUCE, Operator.GROUP, Operator.JOIN, Operator.SORT)
                    .<Future<?>>map(operator ->
                            users.submit(() -> new Workload(rig.ctx, Data.STRINGS, Keys.UNIFORM, bytes).run(operator)))
                    .toList();

            for (Future<?> job : jobs) {
                job.get();
            }
            assertThat(rig.disk.writes).hasPositiveValue();
        }
    }

    @Test
    void aJoinOnOneKeyStreamsItsResults() {
        try (Rig rig = Rig.withMegabytes(256)) {
            long rows = Boolean.getBoolean("colonnade.fullSize") ? 50_000 : 10_000;
            PairRdd<Integer, Long> side = rig.ctx.range(0, rows).keyBy(_ -> 1);

            assertThat(side.join(side).count()).isEqualTo(rows * rows);
        }
    }

    @Test
    void theHashTableOfNarrowRowsFitsASmallLimit() {
        try (Rig rig = Rig.withMegabytes(16)) {
            PairRdd<Integer, Long> oneKey = rig.ctx.range(0, 340_000).keyBy(_ -> 1);
            Rdd<Integer> oneBucket = rig.ctx.range(0, 1_000_000).map(n -> (int) (n * 256));

            assertThat(oneKey.join(oneKey).first()).isEqualTo(Pair.of(1, Pair.of(0L, 0L)));
            assertThat(oneBucket.subtract(oneBucket, 256).count()).isZero();
        }
    }

    /// "Aa", "BB" and "C#" have one hash, so no split can part them.
    @Test
    void outerAndAntiJoinsOfAKeyThatFillsSeveralSlabsOnBothSides() {
        try (Rig rig = Rig.withMegabytes(16)) {
            String padding = "x".repeat(50_000);
            var left = rig.ctx.range(0, 300).mapToPair(n -> Pair.of(n % 3 == 0 ? "BB" : "Aa", padding + n));
            var right = rig.ctx.range(0, 200).mapToPair(n -> Pair.of(n >= 150 ? "C#" : "Aa", padding + n));
            long matches = 200 * 150;

            assertThat(left.leftOuterJoin(right).countByKey()).isEqualTo(Map.of("Aa", matches, "BB", 100L));
            assertThat(left.rightOuterJoin(right).countByKey()).isEqualTo(Map.of("Aa", matches, "C#", 50L));
            assertThat(left.fullOuterJoin(right).countByKey()).isEqualTo(Map.of("Aa", matches, "BB", 100L, "C#", 50L));
            assertThat(left.subtractByKey(right).countByKey()).isEqualTo(Map.of("BB", 100L));
            assertThat(right.subtractByKey(left).countByKey()).isEqualTo(Map.of("C#", 50L));
        }
    }

    @Test
    void manyPartitionsOnBothSidesOfAShuffle() {
        int partitions = Boolean.getBoolean("colonnade.fullSize") ? 2_000 : 300;
        long rows = 2L * partitions * partitions;
        try (Rig rig = Rig.withMegabytes(32)) {
            var pairs = rig.ctx.range(0, rows, partitions).keyBy(n -> n / 2);

            assertThat(pairs.reduceByKey(Long::sum, partitions).count()).isEqualTo(rows / 2);
            assertThat(pairs.sortByKey().values().first()).isZero();
        }
    }
}
