package dev.colonnade;

import static dev.colonnade.Samples.trips;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.Samples.Digits;
import dev.colonnade.Samples.Totals;
import dev.colonnade.Samples.Trip;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExplainTest {
    @RegisterExtension
    final Contexts contexts = new Contexts();

    private final Colonnade ctx = contexts.open(Backend.SIMD);

    private static String withoutLines(RddLike<?, ?> dataset) {
        return dataset.explain().replaceAll("ExplainTest.java:\\d+", "HERE");
    }

    @Test
    void stagesShufflesColumnsAndCachesAreShown() {
        PairRdd<String, Totals> totals = contexts.cache(ctx.parallelize(trips(10), 2))
                .filter(t -> t.fare() > 0)
                .mapToPair(t -> Pair.of(t.borough(), new Totals(t.fare(), 1)))
                .reduceByKey(Totals::plus, 3)
                .mapValues(total -> new Totals(total.fare() * 2, 1))
                .reduceByKey(Totals::plus);
        String rest = """
                  read the cache: 2 of 4 columns (borough, fare)
                  compiled: filter and keys in SIMD; groups are updated row by row
                    filter HERE
                    mapToPair HERE
                    reduceByKey Totals::plus, field-wise
                  shuffle by key into 3 partitions
                Stage 2, 3 tasks
                  read and combine the shuffle of stage 1
                  compiled: scalar
                    mapValues HERE
                    reduceByKey Totals::plus, field-wise
                  no shuffle: the pairs are already partitioned by key
                  read and combine the partition
                """;

        assertThat(withoutLines(totals)).isEqualTo("""
                Stage 1, 2 tasks
                  read list of 10 elements: 4 of 4 columns (borough, stops, fare, tip)
                  cache every column
                """ + rest);
        assertThat(totals.count()).isPositive();
        assertThat(withoutLines(totals)).isEqualTo("Stage 1, 2 tasks\n" + rest);
    }

    @ParameterizedTest
    @EnumSource(names = {"SCALAR", "SIMD"})
    void theBackendShownIsTheOneThatRuns(Backend backend) {
        Colonnade context = contexts.open(backend);
        Rdd<Trip> trips = context.parallelize(trips(100));
        for (Rdd<?> dataset : List.of(
                trips.map(t -> t.fare() * 2),
                trips.map(t -> Math.log(t.fare())),
                trips.map(t -> Math.log(t.fare()) * t.stops() + 1),
                trips.map(t -> t.borough().length()),
                trips.map(Trip::fare),
                trips.map(Trip::tip),
                trips.map(_ -> 1),
                trips.map(t -> t.borough().trim()),
                trips.filter(t -> t.tip() != null))) {
            assertThat(dataset.collect()).isNotEmpty();
            assertThat(dataset.explain().contains("compiled: SIMD"))
                    .as("%s%s", dataset.explain(), context.lastJob())
                    .isEqualTo(context.lastJob().simdRows() > 0);
        }
    }

    @Test
    void aFallbackHasItsReasonAndLineAndTheRestStaysCompiled() {
        var calls = new AtomicLong();
        String line = Lines.next();
        Rdd<Long> counted = ctx.range(0, 10).map(n -> n + calls.getAndIncrement());
        Rdd<Long> doubled = counted.map(n -> n * 2);

        assertThat(doubled.explain())
                .containsSubsequence(
                        "called on objects: map " + line, "because it", "getAndIncrement", line, "compiled: SIMD");
        assertThat(calls).hasValue(0);
        assertThat(doubled.collect()).hasSize(10);
        assertThat(ctx.lastJob().fallbacks()).singleElement().asString().contains("getAndIncrement", line);
        assertThat(ctx.lastJob().simdRows()).isEqualTo(10);
    }

    @Test
    void whatDependsOnUnknownRowsIsNotCalledAFallback() {
        PairRdd<Long, Long> pairs = ctx.range(0, 10)
                .mapToPair(Route.CALLED.toPair(n -> Pair.of(n, n)))
                .mapValues(n -> n + 1)
                .reduceByKey(Long::sum);

        assertThat(withoutLines(pairs))
                .containsOnlyOnce("called on objects")
                .contains("when rows arrive: mapValues HERE", "when rows arrive: reduceByKey Long::sum");
        assertThat(pairs.count()).isEqualTo(10);
        assertThat(ctx.lastJob().fallbacks()).hasSize(1);
    }

    @Test
    void combinersSayHowTheyRun() {
        Rdd<Trip> trips = ctx.parallelize(trips(10));

        assertThat(trips.mapToPair(t -> Pair.of(1, Digits.of(t.stops())))
                        .reduceByKey(Digits::then)
                        .explain())
                .contains("reduceByKey Digits::then, folded in row order");
        assertThat(trips.mapToPair(t -> Pair.of(1, t.borough()))
                        .reduceByKey(String::concat)
                        .explain())
                .contains("called on objects: reduceByKey String::concat", "values that hold strings");
        assertThat(ctx.parallelizePairs(List.of(Pair.of(List.of(1), 1)))
                        .reduceByKey(Integer::sum)
                        .explain())
                .contains("keys that only their own equals can compare");
    }
}
