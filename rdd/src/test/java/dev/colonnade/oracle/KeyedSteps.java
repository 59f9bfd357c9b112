package dev.colonnade.oracle;

import static dev.colonnade.oracle.Fact.COUNT;
import static dev.colonnade.oracle.Fact.KEY_ORDER;
import static dev.colonnade.oracle.Fact.ORDER;
import static dev.colonnade.oracle.Fact.PARTITIONER;
import static dev.colonnade.oracle.Fact.PLACEMENT;
import static dev.colonnade.oracle.Spark.tuple;

import dev.colonnade.Pair;
import dev.colonnade.PairRdd;
import dev.colonnade.oracle.Target.Way;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// The transformations that place, combine or sort one dataset by key.
final class KeyedSteps {
    private KeyedSteps() {}

    static <K, V> List<Step<K, V>> all(Draw<K, V> draw) {
        Target<K> target = draw.target();
        boolean ascending = draw.random().nextBoolean();
        return Stream.of(
                        List.of(KeyedSteps.<K, V>partitionBy(target)),
                        combining(draw.functions(), target, draw.keysCompareAlike()),
                        grouping(draw.functions(), target, draw.pairsCompareAlike()),
                        sorting(draw.functions(), target, ascending),
                        inRange(draw.functions()))
                .flatMap(List::stream)
                .map(step -> step.with(target, ascending).compilingIf(target.compiles()))
                .toList();
    }

    static <K, V> Step<K, V> partitionBy(Target<K> to) {
        return new Step<K, V>(
                        "partitionBy",
                        rdd -> rdd.partitionBy(to.ours(rdd)),
                        rdd -> rdd.partitionBy(to.spark(rdd)),
                        all -> all.partitionBy(to.explicit()))
                .with(to)
                .compilingIf(to.compiles());
    }

    /// The zeros are not neutral, so those answers depend on which partitions have each key. Spark can add a zero
    /// for each NaN.
    private static <K, V> List<Step<K, V>> combining(Functions<K, V> f, Target<K> to, boolean keysCompareAlike) {
        V zero = f.value(0);
        return List.of(
                new Step<K, V>(
                                "reduceByKey",
                                rdd -> to.ours(
                                        rdd,
                                        () -> rdd.reduceByKey(f::merge),
                                        n -> rdd.reduceByKey(f::merge, n),
                                        p -> rdd.reduceByKey(p, f::merge)),
                                rdd -> to.spark(
                                        rdd,
                                        () -> rdd.reduceByKey(f::merge),
                                        n -> rdd.reduceByKey(f::merge, n),
                                        p -> rdd.reduceByKey(p, f::merge)),
                                all -> all.groupByKey(to).mapValues(values -> Expected.reduce(values, f::merge)))
                        .compilingIf(f.values().mergesCompiled()),
                new Step<K, V>(
                                "foldByKey",
                                rdd -> to.ours(
                                        rdd,
                                        () -> rdd.foldByKey(zero, f::merge),
                                        n -> rdd.foldByKey(zero, n, f::merge),
                                        p -> rdd.foldByKey(zero, p, f::merge)),
                                rdd -> to.spark(
                                        rdd,
                                        () -> rdd.foldByKey(zero, f::merge),
                                        n -> rdd.foldByKey(zero, n, f::merge),
                                        p -> rdd.foldByKey(zero, p, f::merge)),
                                all -> all.needing(PLACEMENT)
                                        .combineByKey(values -> values.stream().reduce(zero, f::merge), f::merge, to))
                        .definedIf(keysCompareAlike)
                        .compilingIf(f.values().mergesCompiled()),
                new Step<K, V>(
                                "aggregateByKey",
                                rdd -> to.ours(
                                                rdd,
                                                () -> rdd.aggregateByKey(5L, f::add, Long::sum),
                                                n -> rdd.aggregateByKey(5L, n, f::add, Long::sum),
                                                p -> rdd.aggregateByKey(5L, p, f::add, Long::sum))
                                        .mapValues(f::value),
                                rdd -> to.spark(
                                                rdd,
                                                () -> rdd.aggregateByKey(5L, f::add, Long::sum),
                                                n -> rdd.aggregateByKey(5L, n, f::add, Long::sum),
                                                p -> rdd.aggregateByKey(5L, p, f::add, Long::sum))
                                        .mapValues(f::value),
                                all -> all.needing(PLACEMENT)
                                        .combineByKey(values -> 5 + f.sum(values), Long::sum, to)
                                        .mapValues(f::value))
                        .definedIf(keysCompareAlike),
                new Step<>(
                        "combineByKey",
                        rdd -> to.ours(
                                        rdd,
                                        () -> rdd.<Long>combineByKey(f::code, f::add, Long::sum),
                                        n -> rdd.<Long>combineByKey(f::code, f::add, Long::sum, n),
                                        p -> rdd.<Long>combineByKey(f::code, f::add, Long::sum, p))
                                .mapValues(f::value),
                        rdd -> to.spark(
                                        rdd,
                                        () -> rdd.<Long>combineByKey(f::code, f::add, Long::sum),
                                        n -> rdd.<Long>combineByKey(f::code, f::add, Long::sum, n),
                                        p -> rdd.<Long>combineByKey(f::code, f::add, Long::sum, p))
                                .mapValues(f::value),
                        all -> all.groupByKey(to).mapValues(values -> f.value(f.sum(values)))),
                new Step<K, V>(
                                "aggregateByKey into lists",
                                rdd -> rdd.<List<V>>aggregateByKey(
                                                new ArrayList<>(), KeyedSteps::add, KeyedSteps::addAll)
                                        .mapValues(values -> f.summary(List.of(values))),
                                rdd -> rdd.<List<V>>aggregateByKey(
                                                new ArrayList<>(), KeyedSteps::add, KeyedSteps::addAll)
                                        .mapValues(values -> f.summary(List.of(values))),
                                all -> all.groupByKey(to.by(Way.DEFAULT))
                                        .mapValues(values -> f.summary(List.of(values))))
                        .called());
    }

    private static <K, V> List<Step<K, V>> grouping(Functions<K, V> f, Target<K> to, boolean pairsCompareAlike) {
        boolean byDefault = to.way() == Way.DEFAULT;
        int count = to.partitions();
        return List.of(
                new Step<K, V>(
                                "groupByKey",
                                rdd -> to.<PairRdd<K, Iterable<V>>>ours(
                                                rdd, rdd::groupByKey, rdd::groupByKey, rdd::groupByKey)
                                        .mapValues(values -> f.summary(List.of(values))),
                                rdd -> to.spark(rdd, rdd::groupByKey, n -> rdd.groupByKey(n), p -> rdd.groupByKey(p))
                                        .mapValues(values -> f.summary(List.of(values))),
                                all -> all.groupByKey(to).mapValues(values -> f.summary(List.of(values))))
                        .called(),
                new Step<K, V>(
                                "groupBy",
                                rdd -> (byDefault
                                                ? rdd.values().groupBy(f::keyOf)
                                                : rdd.values().groupBy(f::keyOf, count))
                                        .mapValues(values -> f.summary(List.of(values))),
                                rdd -> (byDefault
                                                ? rdd.values().groupBy(f::keyOf)
                                                : rdd.values().groupBy(f::keyOf, count))
                                        .mapValues(values -> f.summary(List.of(values))),
                                all -> all.map((_, v) -> Pair.of(f.keyOf(v), v))
                                        .groupByKey(byDefault ? to : to.by(Way.HASH))
                                        .mapValues(values -> f.summary(List.of(values))))
                        .called(),
                new Step<>(
                        "distinct keys",
                        rdd -> (byDefault ? rdd.keys().distinct() : rdd.keys().distinct(count)).mapToPair(f::valued),
                        rdd -> (byDefault ? rdd.keys().distinct() : rdd.keys().distinct(count))
                                .mapToPair(k -> tuple(f.valued(k))),
                        all -> all.groupByKey(byDefault ? all.sameCount(f.keys()) : to.by(Way.HASH))
                                .map((k, _) -> f.valued(k))),
                new Step<K, V>(
                                "distinct pairs",
                                rdd -> byDefault ? rdd.distinct() : rdd.distinct(count),
                                rdd -> byDefault ? rdd.distinct() : rdd.distinct(count),
                                all -> distinct(
                                        all.needing(PARTITIONER, COUNT),
                                        byDefault ? all.partitions().size() : count))
                        .definedIf(pairsCompareAlike));
    }

    /// Pairs stay where a partitioner has put them, if it has the number of partitions that is asked for.
    private static <K, V> Expected<K, V> distinct(Expected<K, V> all, int count) {
        Set<Pair<K, V>> seen = new HashSet<>();
        Expected<K, V> distinct = all.filter((k, v) -> seen.add(Pair.of(k, v))).forgetting(ORDER, KEY_ORDER);
        return all.partitioner() != null && count == all.partitions().size() ? distinct : distinct.repartition(count);
    }

    private static <K, V> List<Step<K, V>> sorting(Functions<K, V> f, Target<K> to, boolean ascending) {
        Kind<K> keys = f.keys();
        Comparator<K> order = ascending ? keys : keys.reversed();
        int count = to.partitions();
        boolean byDefault = to.way() == Way.DEFAULT;
        return List.of(
                new Step<K, V>(
                                "sortByKey",
                                rdd -> byDefault ? rdd.sortByKey(ascending) : rdd.sortByKey(ascending, count),
                                rdd -> byDefault ? rdd.sortByKey(ascending) : rdd.sortByKey(ascending, count),
                                all -> all.sortByKey(order, to))
                        .definedIf(keys.isComparable()),
                new Step<K, V>(
                                "sortByKey with a comparator",
                                rdd -> byDefault ? rdd.sortByKey(order) : rdd.sortByKey(keys, ascending, count),
                                rdd -> byDefault ? rdd.sortByKey(order) : rdd.sortByKey(keys, ascending, count),
                                all -> all.sortByKey(order, to))
                        .called(),
                new Step<K, V>(
                                "sortBy",
                                rdd -> rdd.values()
                                        .sortBy(f::keyOf, ascending, count)
                                        .keyBy(f::keyOf),
                                rdd -> rdd.values()
                                        .sortBy(f::keyOf, ascending, count)
                                        .keyBy(f::keyOf),
                                all -> all.map((_, v) -> Pair.of(f.keyOf(v), v))
                                        .sortByKey(order, to)
                                        .withoutPartitioner())
                        .definedIf(keys.isComparable()),
                new Step<K, V>(
                                "repartitionAndSortWithinPartitions",
                                rdd -> rdd.repartitionAndSortWithinPartitions(to.ours(rdd)),
                                rdd -> rdd.repartitionAndSortWithinPartitions(to.spark(rdd)),
                                all -> all.partitionBy(to.explicit()).sortWithinPartitions(keys))
                        .definedIf(keys.isComparable()),
                new Step<K, V>(
                                "repartitionAndSortWithinPartitions with a comparator",
                                rdd -> rdd.repartitionAndSortWithinPartitions(to.ours(rdd), order),
                                rdd -> rdd.repartitionAndSortWithinPartitions(to.spark(rdd), order),
                                all -> all.partitionBy(to.explicit()).sortWithinPartitions(order))
                        .called());
    }

    private static <K, V> List<Step<K, V>> inRange(Functions<K, V> f) {
        Kind<K> keys = f.keys();
        List<K> ends = Stream.of(f.key(1), f.key(2)).sorted(keys).toList();
        K lower = ends.getFirst();
        K upper = ends.getLast();
        UnaryOperator<Expected<K, V>> plain = all -> {
            var kept = all.filter((k, _) -> keys.compare(lower, k) <= 0 && keys.compare(k, upper) <= 0);
            // Dropping the partitions of other ranges drops the partitioner too.
            return all.knows(COUNT) ? kept : kept.forgetting(PARTITIONER);
        };
        return List.of(
                new Step<K, V>(
                                "filterByRange",
                                rdd -> rdd.filterByRange(lower, upper),
                                rdd -> rdd.filterByRange(lower, upper),
                                plain)
                        .definedIf(keys.isComparable()),
                new Step<K, V>(
                                "filterByRange with a comparator",
                                rdd -> rdd.filterByRange(keys, lower, upper),
                                rdd -> rdd.filterByRange(keys, lower, upper),
                                plain)
                        .called());
    }

    static <T> List<T> add(List<T> list, T element) {
        list.add(element);
        return list;
    }

    static <T> List<T> addAll(List<T> list, List<T> more) {
        list.addAll(more);
        return list;
    }
}
