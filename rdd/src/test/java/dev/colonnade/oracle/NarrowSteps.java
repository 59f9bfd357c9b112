package dev.colonnade.oracle;

import static dev.colonnade.oracle.Fact.NO_LOCATIONS;
import static dev.colonnade.oracle.Fact.ORDER;
import static dev.colonnade.oracle.Fact.PLACEMENT;
import static dev.colonnade.oracle.Spark.tuple;

import dev.colonnade.Pair;
import dev.colonnade.PairRdd;
import dev.colonnade.StorageLevel;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import scala.Tuple2;

/// The transformations that do not bring keys together.
final class NarrowSteps {
    private NarrowSteps() {}

    static <K, V> List<Step<K, V>> all(Draw<K, V> draw) {
        return Expected.flatten(List.of(
                byElement(draw.functions()),
                flattening(draw.functions()),
                byPartition(draw.functions(), draw.random().nextBoolean()),
                byPosition(draw.functions()),
                withOther(draw.functions(), draw.other()),
                regrouping(draw.partitions(), draw.random().nextLong()),
                keeping(draw.oneOf(
                        List.of(StorageLevel.MEMORY_ONLY, StorageLevel.MEMORY_AND_DISK, StorageLevel.DISK_ONLY)))));
    }

    static <K, V> Step<K, V> filter(Functions<K, V> f) {
        return new Step<>(
                "filter",
                rdd -> rdd.filter(p -> f.keeps(p.key(), p.value())),
                rdd -> rdd.filter(t -> f.keeps(t._1(), t._2())),
                all -> all.filter(f::keeps));
    }

    private static <K, V> List<Step<K, V>> byElement(Functions<K, V> f) {
        return List.of(
                filter(f),
                new Step<>(
                        "mapValues",
                        rdd -> rdd.mapValues(f::next),
                        rdd -> rdd.mapValues(f::next),
                        all -> all.mapValues(f::next)),
                new Step<>(
                        "map, mapToPair",
                        rdd -> rdd.map(p -> f.code(p.key(), p.value())).mapToPair(f::pair),
                        rdd -> rdd.map(t -> f.code(t._1(), t._2())).mapToPair(n -> tuple(f.pair(n))),
                        all -> all.map((k, v) -> f.pair(f.code(k, v)))),
                new Step<>(
                        "keys",
                        rdd -> rdd.keys().mapToPair(f::valued),
                        rdd -> rdd.keys().mapToPair(k -> tuple(f.valued(k))),
                        all -> all.map((k, _) -> f.valued(k))),
                new Step<>(
                        "values, keyBy",
                        rdd -> rdd.values().keyBy(f::keyOf),
                        rdd -> rdd.values().keyBy(f::keyOf),
                        all -> all.map((_, v) -> Pair.of(f.keyOf(v), v))),
                new Step<>(
                        "mapToDouble",
                        rdd -> rdd.values().mapToDouble(v -> f.shortCode(v)).mapToPair(x -> f.pair(x.longValue())),
                        rdd -> rdd.values()
                                .mapToDouble(v -> f.shortCode(v))
                                .mapToPair(x -> tuple(f.pair(x.longValue()))),
                        all -> all.map((_, v) -> f.pair(f.shortCode(v)))));
    }

    private static <K, V> List<Step<K, V>> flattening(Functions<K, V> f) {
        UnaryOperator<Expected<K, V>> plain =
                all -> all.flatMap((_, v) -> f.several(f.code(v)).map(f::pair));
        return called(List.of(
                new Step<>(
                        "flatMap",
                        rdd -> rdd.values()
                                .flatMap(v -> f.several(f.code(v)).iterator())
                                .mapToPair(f::pair),
                        rdd -> rdd.values()
                                .flatMap(v -> f.several(f.code(v)).iterator())
                                .mapToPair(n -> tuple(f.pair(n))),
                        plain),
                new Step<>(
                        "flatMapToPair",
                        rdd -> rdd.flatMapToPair(
                                p -> f.several(f.code(p.value())).map(f::pair).iterator()),
                        rdd -> rdd.flatMapToPair(t -> f.several(f.code(t._2()))
                                .map(n -> tuple(f.pair(n)))
                                .iterator()),
                        plain),
                new Step<>(
                        "flatMapToDouble",
                        rdd -> rdd.flatMapToDouble(p -> f.several(f.shortCode(p.value()))
                                        .map(Long::doubleValue)
                                        .iterator())
                                .mapToPair(x -> f.pair(x.longValue())),
                        rdd -> rdd.flatMapToDouble(t -> f.several(f.shortCode(t._2()))
                                        .map(Long::doubleValue)
                                        .iterator())
                                .mapToPair(x -> tuple(f.pair(x.longValue()))),
                        all -> all.flatMap((_, v) -> f.several(f.shortCode(v)).map(f::pair))),
                new Step<>(
                        "flatMapValues",
                        rdd -> rdd.flatMapValues(
                                v -> f.several(f.code(v)).map(f::value).iterator()),
                        rdd -> rdd.flatMapValues(
                                v -> f.several(f.code(v)).map(f::value).iterator()),
                        all -> all.flatMapValues((_, v) -> f.several(f.code(v)).map(f::value)))));
    }

    private static <K, V> List<Step<K, V>> byPartition(Functions<K, V> f, boolean preserves) {
        UnaryOperator<Expected<K, V>> sizes =
                all -> all.needing(PLACEMENT).mapPartitions((_, pairs) -> Stream.of(f.pair(pairs.size())));
        return called(List.of(
                new Step<K, V>(
                                "mapPartitionsToPair",
                                rdd -> rdd.mapPartitionsToPair(pairs -> pairs, preserves),
                                rdd -> rdd.mapPartitionsToPair(tuples -> tuples, preserves),
                                all -> preserves ? all : all.map(Pair::of))
                        .with(preserves),
                new Step<>(
                        "mapPartitions",
                        rdd -> rdd.mapPartitions(
                                        pairs -> List.of(list(pairs).size()).iterator())
                                .mapToPair(f::pair),
                        rdd -> rdd.mapPartitions(
                                        tuples -> List.of(list(tuples).size()).iterator())
                                .mapToPair(n -> tuple(f.pair(n))),
                        sizes),
                new Step<>(
                        "mapPartitionsToDouble",
                        rdd -> rdd.mapPartitionsToDouble(pairs ->
                                        List.of((double) list(pairs).size()).iterator())
                                .mapToPair(x -> f.pair(x.longValue())),
                        rdd -> rdd.mapPartitionsToDouble(tuples ->
                                        List.of((double) list(tuples).size()).iterator())
                                .mapToPair(x -> tuple(f.pair(x.longValue()))),
                        sizes),
                new Step<>(
                        "mapPartitionsWithIndex",
                        rdd -> PairRdd.fromRdd(rdd.mapPartitionsWithIndex(
                                (i, pairs) -> list(pairs).stream()
                                        .map(p -> Pair.of(p.key(), f.value(i)))
                                        .iterator(),
                                false)),
                        rdd -> rdd.mapPartitionsWithIndex(
                                        (i, tuples) -> list(tuples).stream()
                                                .map(t -> new Tuple2<>(t._1(), f.value(i)))
                                                .iterator(),
                                        false)
                                .mapToPair(t -> t),
                        all -> all.needing(PLACEMENT)
                                .mapPartitions((i, pairs) -> pairs.stream().map(p -> Pair.of(p.key(), f.value(i))))),
                new Step<>(
                        "glom",
                        rdd -> rdd.values()
                                .glom()
                                .keyBy(part -> f.key(part.size()))
                                .mapValues(part -> f.summary(List.of(part))),
                        rdd -> rdd.values()
                                .glom()
                                .keyBy(part -> f.key(part.size()))
                                .mapValues(part -> f.summary(List.of(part))),
                        all -> all.needing(PLACEMENT)
                                .mapPartitions((_, pairs) -> Stream.of(Pair.of(
                                        f.key(pairs.size()),
                                        f.summary(List.of(
                                                pairs.stream().map(Pair::value).toList())))))),
                new Step<>(
                        "zipPartitions",
                        rdd -> rdd.zipPartitions(rdd.values().filter(v -> f.code(v) % 2 == 0), NarrowSteps::sizes)
                                .mapToPair(f::pair),
                        rdd -> rdd.zipPartitions(rdd.values().filter(v -> f.code(v) % 2 == 0), NarrowSteps::sizes)
                                .mapToPair(n -> tuple(f.pair(n))),
                        all -> all.needing(PLACEMENT)
                                .mapPartitions((_, pairs) -> list(sizes(
                                                pairs.iterator(),
                                                pairs.stream()
                                                        .filter(p -> f.code(p.value()) % 2 == 0)
                                                        .iterator()))
                                        .stream()
                                        .map(f::pair)))));
    }

    private static <K, V> List<Step<K, V>> byPosition(Functions<K, V> f) {
        return List.of(
                new Step<>(
                        "zip",
                        rdd -> rdd.keys().zip(rdd.values().map(f::next)),
                        rdd -> rdd.keys().zip(rdd.values().map(f::next)),
                        all -> all.needing(ORDER).map((k, v) -> Pair.of(k, f.next(v)))),
                new Step<>(
                        "zipWithIndex",
                        rdd -> rdd.keys().zipWithIndex().mapValues(f::value),
                        rdd -> rdd.keys().zipWithIndex().mapValues(f::value),
                        all -> {
                            var index = new AtomicLong();
                            return all.needing(ORDER).map((k, _) -> Pair.of(k, f.value(index.getAndIncrement())));
                        }),
                new Step<>(
                        "zipWithUniqueId",
                        rdd -> rdd.keys().zipWithUniqueId().mapValues(f::value),
                        rdd -> rdd.keys().zipWithUniqueId().mapValues(f::value),
                        all -> all.needing(ORDER, PLACEMENT)
                                .mapPartitions((i, pairs) -> IntStream.range(0, pairs.size())
                                        .mapToObj(row -> Pair.of(
                                                pairs.get(row).key(),
                                                f.value((long) row
                                                                * all.partitions()
                                                                        .size()
                                                        + i))))));
    }

    private static <K, V> List<Step<K, V>> withOther(Functions<K, V> f, Step<K, V> other) {
        return Stream.<Step<K, V>>of(
                        new Step<>(
                                "union",
                                rdd -> rdd.union(other.of(rdd)),
                                rdd -> rdd.union(other.of(rdd)),
                                all -> all.union(other.of(all))),
                        new Step<>(
                                "cartesian",
                                rdd -> rdd.cartesian(other.of(rdd).values())
                                        .mapToPair(p -> Pair.of(
                                                p.key().key(), f.mix(p.key().value(), p.value()))),
                                rdd -> rdd.cartesian(other.of(rdd).values())
                                        .mapToPair(t -> new Tuple2<>(t._1()._1(), f.mix(t._1()._2(), t._2()))),
                                all -> all.cartesian(other.of(all), f::mix)))
                .map(step -> step.with(other).compilingIf(other.compiles()))
                .toList();
    }

    private static <K, V> List<Step<K, V>> regrouping(int count, long seed) {
        return Stream.<Step<K, V>>of(
                        new Step<>(
                                "coalesce",
                                rdd -> rdd.coalesce(count),
                                rdd -> rdd.coalesce(count),
                                all -> all.coalesce(count)),
                        new Step<>(
                                "coalesce with a shuffle",
                                rdd -> rdd.coalesce(count, true),
                                rdd -> rdd.coalesce(count, true),
                                all -> all.repartition(count)),
                        new Step<>(
                                "repartition",
                                rdd -> rdd.repartition(count),
                                rdd -> rdd.repartition(count),
                                all -> all.repartition(count)),
                        new Step<>(
                                "sample of everything",
                                rdd -> rdd.sample(false, 1, seed),
                                rdd -> rdd.sample(false, 1, seed),
                                all -> all))
                .map(step -> step.with(count))
                .toList();
    }

    private static <K, V> List<Step<K, V>> keeping(StorageLevel level) {
        return List.of(new Step<K, V>(
                        "persist",
                        rdd -> rdd.filter(_ -> true).persist(level),
                        rdd -> rdd.filter(_ -> true)
                                .persist(org.apache.spark.storage.StorageLevel.fromString(level.name())),
                        all -> all.forgetting(NO_LOCATIONS))
                .with(level));
    }

    private static <K, V> List<Step<K, V>> called(List<Step<K, V>> steps) {
        return steps.stream().map(Step::called).toList();
    }

    private static Iterator<Integer> sizes(Iterator<?> left, Iterator<?> right) {
        return List.of(list(left).size(), list(right).size()).iterator();
    }

    static <T> List<T> list(Iterator<T> elements) {
        List<T> all = new ArrayList<>();
        elements.forEachRemaining(all::add);
        return all;
    }
}
