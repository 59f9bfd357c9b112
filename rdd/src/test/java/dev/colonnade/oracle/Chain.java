package dev.colonnade.oracle;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.Colonnade;
import dev.colonnade.Pair;
import dev.colonnade.PairRdd;
import dev.colonnade.Partitioner;
import dev.colonnade.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaPairRDD;

/// A source, some transformations and an action, all of which follow from a seed.
final class Chain<K, V> {
    static final int MOST_ROWS = 30_000;
    private static final int MOST_PARTITIONS = 40;
    private static final int ATTEMPTS = 4;

    final Route route;
    private final int seed;
    private final Draw<K, V> draw;
    private final List<Step<K, V>> steps = new ArrayList<>();
    private final Query<K, V> query;
    private Expected<K, V> expected;

    static Chain<?, ?> of(int seed, boolean isForSpark) {
        return of(seed, isForSpark, false);
    }

    /// A chain that starts by joining a source that seems large.
    static Chain<?, ?> ofLargeJoin(int seed) {
        return of(seed, false, true);
    }

    private static Chain<?, ?> of(int seed, boolean isForSpark, boolean joinsFirst) {
        var random = new Random(new SplittableRandom(seed).nextLong());
        Kind<?> anyKeys = Kind.all().get(random.nextInt(Kind.all().size()));
        Kind<?> keys = isForSpark ? anyKeys.asSparkKeys() : anyKeys;
        Kind<?> values = Kind.all().get(random.nextInt(Kind.all().size()));
        Route route = List.of(Route.values()).get(random.nextInt(Route.values().length));
        // One chain in ten has several batches of rows.
        boolean isLarge = random.nextInt(10) == 0;
        int distinct = 2 + random.nextInt(isLarge ? 3000 : 16);
        return new Chain<>(
                seed,
                route,
                new Draw<>(random, keys, values, distinct, route.isLifted(), isForSpark),
                isLarge ? 12_000 : 60,
                joinsFirst);
    }

    /// Seeds take turns with the first step and the action, so that a short run meets them all.
    private Chain(int seed, Route route, Draw<K, V> draw, int mostRows, boolean joinsFirst) {
        this.seed = seed;
        this.route = route;
        this.draw = draw;
        add(joinsFirst ? draw.thinnedSource(mostRows) : draw.source(mostRows));
        if (joinsFirst) {
            firstDefined(() -> JoinSteps.all(draw), false, step -> add(step.definedIf(step.compiles())));
        }
        int length = 1 + draw.random().nextInt(5);
        for (int position = 0; position < length; position++) {
            // Of the chains that can, every other one keeps to steps that compile.
            boolean mustCompile = position > 0 && seed % 2 == 0 && compiles();
            firstDefined(
                    () -> steps(draw), position == 0, step -> add(step.definedIf(step.compiles() || !mustCompile)));
        }
        this.query = firstDefined(
                () -> Query.all(draw), true, candidate -> candidate.plain().apply(expected));
    }

    private static <K, V> List<Step<K, V>> steps(Draw<K, V> draw) {
        return Expected.flatten(List.of(NarrowSteps.all(draw), KeyedSteps.all(draw), JoinSteps.all(draw)));
    }

    private <T> T firstDefined(Supplier<List<T>> table, boolean inTurn, Function<T, ?> trial) {
        for (int attempt = 0; ; attempt++) {
            List<T> entries = table.get();
            T entry = inTurn && attempt < ATTEMPTS ? entries.get(seed % entries.size()) : draw.oneOf(entries);
            try {
                var _ = trial.apply(entry);
                return entry;
            } catch (Undefined _) {
                // Draws again.
            }
        }
    }

    private Step<K, V> add(Step<K, V> step) {
        Expected<K, V> next = step.of(expected);
        Undefined.unless(next.pairs().size() <= MOST_ROWS && next.partitions().size() <= MOST_PARTITIONS);
        expected = next;
        steps.add(step);
        return step;
    }

    /// The names of its steps, of its action, and of its route if it is wholly compiled.
    Stream<String> names() {
        return Stream.concat(
                steps.stream().map(Step::name),
                compiles() ? Stream.of(query.name(), route.name()) : Stream.of(query.name()));
    }

    /// All the names that a chain can have.
    Stream<String> possibleNames() {
        return Stream.of(
                        steps(draw).stream().map(Step::name),
                        Query.all(draw).stream().map(Query::name),
                        Stream.of(Route.values()).filter(Route::isLifted).map(Route::name))
                .flatMap(names -> names);
    }

    /// Whether nothing in it has a reason to be called.
    private boolean compiles() {
        return route.isLifted()
                && draw.keys().isInColumns()
                && draw.values().isInColumns()
                && steps.stream().allMatch(Step::compiles);
    }

    /// Returns what `explain` says of the chain.
    String checkOurs(Colonnade context) throws Exception {
        PairRdd<K, V> rdd = context.parallelizePairs(List.of());
        for (Step<K, V> step : steps) {
            rdd = step.of(rdd);
        }
        List<List<Pair<K, V>>> partitions =
                rdd.collectPartitions(IntStream.range(0, rdd.getNumPartitions()).toArray());
        expected.check("Colonnade", partitions, rdd.partitioner().isPresent());
        rdd.partitioner().ifPresent(partitioner -> checkPlacedBy(partitioner, partitions));
        checkRoute(rdd);
        assertThat(query.ours().call(rdd))
                .as("Colonnade: %s", query.name())
                .isEqualTo(query.plain().apply(expected));
        return rdd.explain();
    }

    private void checkPlacedBy(Partitioner partitioner, List<List<Pair<K, V>>> partitions) {
        assertThat(partitions).hasSize(partitioner.numPartitions());
        for (int index = 0; index < partitions.size(); index++) {
            assertThat(partitions.get(index).stream().map(pair -> partitioner.getPartition(pair.key())))
                    .as("what the partitioner says of partition %d", index)
                    .isSubsetOf(index);
        }
    }

    /// Nothing in the chain was called without need, and a lambda on its result takes the route.
    private void checkRoute(PairRdd<K, V> rdd) {
        if (compiles()) {
            assertThat(rdd.context().lastJob().fallbacks()).as("fallbacks").isEmpty();
        }
        if ((compiles() || !route.isLifted()) && !expected.pairs().isEmpty()) {
            Step<K, V> filter = NarrowSteps.filter(draw.functions());
            // A list's partition whose first element holds a null stays objects until it is stored.
            PairRdd<K, V> input = draw.keys().hasNulls() || draw.values().hasNulls() ? rdd.repartition(1) : rdd;
            assertThat(filter.of(input).count())
                    .isEqualTo(filter.of(expected).pairs().size());
            route.assertTaken(rdd.context().lastJob());
        }
    }

    void checkSpark() throws Exception {
        JavaPairRDD<K, V> rdd = null;
        for (Step<K, V> step : steps) {
            rdd = step.of(rdd);
        }
        expected.check(
                "Spark",
                Spark.partitions(rdd).stream().map(Spark::pairs).toList(),
                rdd.partitioner().isPresent());
        assertThat(query.spark().call(rdd))
                .as("Spark: %s", query.name())
                .isEqualTo(query.plain().apply(expected));
    }

    @Override
    public String toString() {
        return "seed %d, %s, keys %s, values %s:%n  %s%n  %s"
                .formatted(
                        seed,
                        route,
                        draw.keys(),
                        draw.values(),
                        steps.stream().map(Step::toString).collect(joining("\n  ")),
                        query.name());
    }
}
