package dev.colonnade.oracle;

import static dev.colonnade.oracle.Expected.multiset;
import static dev.colonnade.oracle.Fact.COUNT;
import static dev.colonnade.oracle.Fact.KEY_ORDER;
import static dev.colonnade.oracle.Fact.ORDER;
import static dev.colonnade.oracle.Fact.PLACEMENT;
import static dev.colonnade.oracle.NarrowSteps.list;
import static dev.colonnade.oracle.Spark.pair;
import static dev.colonnade.oracle.Spark.pairs;

import dev.colonnade.Pair;
import dev.colonnade.PairRdd;
import dev.colonnade.function.Function;
import dev.colonnade.oracle.Target.Way;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaPairRDD;
import scala.Tuple2;

/// An action in its three forms, which give equal answers.
record Query<K, V>(
        String name,
        Function<PairRdd<K, V>, Object> ours,
        Function<JavaPairRDD<K, V>, Object> spark,
        java.util.function.Function<Expected<K, V>, Object> plain) {
    static <K, V> List<Query<K, V>> all(Draw<K, V> draw) {
        int count = draw.oneOf(List.of(0, 1, 3, 40));
        return Expected.flatten(List.of(
                reading(count),
                ranking(draw.functions(), count),
                folding(draw.functions()),
                visiting(draw.functions()),
                byKey(draw.functions(), draw.target().by(Way.DEFAULT)).stream()
                        .map(query -> query.definedIf(draw.keysCompareAlike()))
                        .toList()));
    }

    private Query<K, V> definedIf(boolean condition) {
        return new Query<>(name, ours, spark, all -> {
            Undefined.unless(condition);
            return plain.apply(all);
        });
    }

    private static <K, V> List<Query<K, V>> reading(int count) {
        return List.of(
                new Query<>("count", rdd -> rdd.count(), rdd -> rdd.count(), all ->
                        (long) all.pairs().size()),
                new Query<>(
                        "isEmpty",
                        rdd -> rdd.isEmpty(),
                        rdd -> rdd.isEmpty(),
                        all -> all.pairs().isEmpty()),
                new Query<>(
                        "collect",
                        rdd -> rdd.collect(),
                        rdd -> pairs(rdd.collect()),
                        all -> all.needing(ORDER).pairs()),
                new Query<>(
                        "toLocalIterator",
                        rdd -> list(rdd.keys().toLocalIterator()),
                        rdd -> list(rdd.keys().toLocalIterator()),
                        all -> all.needing(KEY_ORDER).keys()),
                new Query<>(
                        "first",
                        rdd -> rdd.first(),
                        rdd -> pair(rdd.first()),
                        all -> Expected.reduce(all.needing(ORDER).pairs(), (first, _) -> first)),
                new Query<>(
                        "take",
                        rdd -> rdd.keys().take(count),
                        rdd -> rdd.keys().take(count),
                        all -> all.needing(KEY_ORDER).keys().stream()
                                .limit(count)
                                .toList()),
                new Query<>(
                        "takeSample of everything",
                        rdd -> multiset(rdd.takeSample(false, Chain.MOST_ROWS, count)),
                        rdd -> multiset(pairs(rdd.takeSample(false, Chain.MOST_ROWS, count))),
                        all -> multiset(all.pairs())),
                new Query<>(
                        "countAsync",
                        rdd -> rdd.countAsync().get(),
                        rdd -> rdd.countAsync().get(),
                        all -> (long) all.pairs().size()),
                new Query<>(
                        "collectAsync",
                        rdd -> multiset(rdd.collectAsync().get()),
                        rdd -> multiset(pairs(rdd.collectAsync().get())),
                        all -> multiset(all.pairs())),
                new Query<>(
                        "takeAsync",
                        rdd -> rdd.takeAsync(count).get(),
                        rdd -> pairs(rdd.takeAsync(count).get()),
                        all -> all.needing(ORDER).pairs().stream().limit(count).toList()));
    }

    private static <K, V> List<Query<K, V>> ranking(Functions<K, V> f, int count) {
        Comparator<Pair<K, V>> order = (Comparator<Pair<K, V>> & Serializable) f::compare;
        Comparator<Tuple2<K, V>> tuples =
                (Comparator<Tuple2<K, V>> & Serializable) (a, b) -> f.compare(pair(a), pair(b));
        return List.of(
                new Query<K, V>(
                                "takeOrdered",
                                rdd -> rdd.keys().takeOrdered(count),
                                rdd -> rdd.keys().takeOrdered(count),
                                all -> all.keys().stream()
                                        .sorted(f.keys())
                                        .limit(count)
                                        .toList())
                        .definedIf(f.keys().isComparable()),
                new Query<K, V>(
                                "top",
                                rdd -> rdd.keys().top(count),
                                rdd -> rdd.keys().top(count),
                                all -> all.keys().stream()
                                        .sorted(f.keys().reversed())
                                        .limit(count)
                                        .toList())
                        .definedIf(f.keys().isComparable()),
                new Query<>(
                        "takeOrdered with a comparator",
                        rdd -> rdd.takeOrdered(count, order),
                        rdd -> pairs(rdd.takeOrdered(count, tuples)),
                        all -> all.pairs().stream().sorted(order).limit(count).toList()),
                new Query<>(
                        "top with a comparator",
                        rdd -> rdd.top(count, order),
                        rdd -> pairs(rdd.top(count, tuples)),
                        all -> all.pairs().stream()
                                .sorted(order.reversed())
                                .limit(count)
                                .toList()),
                new Query<>(
                        "min",
                        rdd -> rdd.min(order),
                        rdd -> pair(rdd.min(tuples)),
                        all -> Expected.reduce(all.pairs(), BinaryOperator.minBy(order))),
                new Query<>(
                        "max",
                        rdd -> rdd.max(order),
                        rdd -> pair(rdd.max(tuples)),
                        all -> Expected.reduce(all.pairs(), BinaryOperator.maxBy(order))));
    }

    /// A zero that is not neutral counts once for each partition, and once more.
    private static <K, V> List<Query<K, V>> folding(Functions<K, V> f) {
        V zero = f.value(0);
        return List.of(
                new Query<>(
                        "reduce",
                        rdd -> rdd.values().reduce(f::merge),
                        rdd -> rdd.values().reduce(f::merge),
                        all -> Expected.reduce(all.values(), f::merge)),
                new Query<>(
                        "treeReduce",
                        rdd -> rdd.values().treeReduce(f::merge, 3),
                        rdd -> rdd.values().treeReduce(f::merge, 3),
                        all -> Expected.reduce(all.values(), f::merge)),
                new Query<>(
                        "fold",
                        rdd -> rdd.values().fold(zero, f::merge),
                        rdd -> rdd.values().fold(zero, f::merge),
                        all -> Stream.concat(
                                        all.values().stream(),
                                        all.needing(COUNT).partitions().stream().map(_ -> zero))
                                .reduce(zero, f::merge)),
                new Query<>(
                        "aggregate",
                        rdd -> rdd.values().aggregate(5L, f::add, Long::sum),
                        rdd -> rdd.values().aggregate(5L, f::add, Long::sum),
                        all -> 5L * (all.needing(COUNT).partitions().size() + 1) + f.sum(all.values())),
                new Query<>(
                        "treeAggregate",
                        rdd -> rdd.values().treeAggregate(0L, f::add, Long::sum),
                        rdd -> rdd.values().treeAggregate(0L, f::add, Long::sum),
                        all -> f.sum(all.values())),
                new Query<>(
                        "sum of doubles",
                        rdd -> rdd.values().mapToDouble(v -> (int) f.code(v)).sum(),
                        rdd -> rdd.values().mapToDouble(v -> (int) f.code(v)).sum(),
                        all -> (double) all.values().stream()
                                .mapToLong(v -> (int) f.code(v))
                                .sum()));
    }

    private static <K, V> List<Query<K, V>> visiting(Functions<K, V> f) {
        return List.of(
                new Query<>(
                        "foreach",
                        rdd -> {
                            var total = rdd.context().longAccumulator();
                            rdd.values().foreach(v -> total.add(f.code(v)));
                            return total.value();
                        },
                        rdd -> {
                            var total = rdd.context().longAccumulator();
                            rdd.values().foreach(v -> total.add(f.code(v)));
                            return total.value();
                        },
                        all -> f.sum(all.values())),
                new Query<>(
                        "foreachPartition",
                        rdd -> {
                            var sizes = rdd.context().<Integer>collectionAccumulator();
                            rdd.foreachPartition(pairs -> sizes.add(list(pairs).size()));
                            return multiset(sizes.value());
                        },
                        rdd -> {
                            var sizes = rdd.context().<Integer>collectionAccumulator();
                            rdd.foreachPartition(
                                    tuples -> sizes.add(list(tuples).size()));
                            return multiset(sizes.value());
                        },
                        all -> multiset(all.needing(PLACEMENT).partitions().stream()
                                .map(List::size)
                                .toList())));
    }

    private static <K, V> List<Query<K, V>> byKey(Functions<K, V> f, Target<K> anywhere) {
        K key = f.key(0);
        return List.of(
                new Query<>(
                        "countByKey",
                        rdd -> rdd.countByKey(),
                        rdd -> copy(rdd.countByKey()),
                        all -> multiset(all.keys())),
                new Query<>(
                        "countByValue",
                        rdd -> rdd.keys().countByValue(),
                        rdd -> copy(rdd.keys().countByValue()),
                        all -> multiset(all.keys())),
                new Query<>(
                        "lookup",
                        rdd -> multiset(rdd.lookup(key)),
                        rdd -> multiset(rdd.lookup(key)),
                        all -> multiset(
                                all.filter((k, _) -> Objects.equals(k, key)).values())),
                new Query<>(
                        "collectAsMap",
                        rdd -> rdd.collectAsMap(),
                        rdd -> copy(rdd.collectAsMap()),
                        all -> toMap(all.needing(ORDER))),
                new Query<>(
                        "reduceByKeyLocally",
                        rdd -> rdd.reduceByKeyLocally(f::merge),
                        rdd -> copy(rdd.reduceByKeyLocally(f::merge)),
                        all -> toMap(all.groupByKey(anywhere).mapValues(values -> Expected.reduce(values, f::merge)))));
    }

    /// Spark's maps are Scala's in a wrapper, with Scala's idea of equal keys.
    private static <K, V> Map<K, V> copy(Map<K, V> map) {
        return new HashMap<>(map);
    }

    private static <K, V> Map<K, V> toMap(Expected<K, V> all) {
        Map<K, V> map = new HashMap<>();
        all.pairs().forEach(pair -> map.put(pair.key(), pair.value()));
        return map;
    }
}
