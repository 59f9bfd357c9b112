package dev.colonnade.oracle;

import static dev.colonnade.oracle.Fact.COUNT;
import static dev.colonnade.oracle.Fact.PARTITIONER;
import static dev.colonnade.oracle.Spark.tuple;

import dev.colonnade.Pair;
import dev.colonnade.oracle.Target.Way;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// The transformations that match the keys or elements of several datasets.
final class JoinSteps {
    private JoinSteps() {}

    static <K, V> List<Step<K, V>> all(Draw<K, V> draw) {
        Target<K> target = draw.target();
        Step<K, V> other = draw.other();
        Step<K, V> third = draw.other();
        return Stream.of(
                        joins(draw.functions(), other, target)
                                .map(step -> step.with(other, target).definedIf(draw.valuesFitOptional())),
                        sets(draw.functions(), other, target, draw.pairsCompareAlike())
                                .map(step -> step.with(other, target)),
                        cogroups(draw.functions(), other, third, target)
                                .map(step -> step.with(other, third, target).called()))
                .flatMap(steps -> steps)
                .map(step -> step.compilingIf(other.compiles() && target.compiles()))
                .toList();
    }

    private static <K, V> Stream<Step<K, V>> joins(Functions<K, V> f, Step<K, V> other, Target<K> to) {
        V none = f.values().of(2);
        return Stream.of(
                new Step<>(
                        "join",
                        rdd -> to.ours(
                                        rdd,
                                        () -> rdd.join(other.of(rdd)),
                                        n -> rdd.join(other.of(rdd), n),
                                        p -> rdd.join(other.of(rdd), p))
                                .mapValues(p -> f.mix(p.key(), p.value())),
                        rdd -> to.spark(
                                        rdd,
                                        () -> rdd.join(other.of(rdd)),
                                        n -> rdd.join(other.of(rdd), n),
                                        p -> rdd.join(other.of(rdd), p))
                                .mapValues(t -> f.mix(t._1(), t._2())),
                        join(f, other, to, lefts -> lefts, rights -> rights)),
                new Step<>(
                        "leftOuterJoin",
                        rdd -> to.ours(
                                        rdd,
                                        () -> rdd.leftOuterJoin(other.of(rdd)),
                                        n -> rdd.leftOuterJoin(other.of(rdd), n),
                                        p -> rdd.leftOuterJoin(other.of(rdd), p))
                                .mapValues(p -> f.mix(p.key(), p.value().orElse(none))),
                        rdd -> to.spark(
                                        rdd,
                                        () -> rdd.leftOuterJoin(other.of(rdd)),
                                        n -> rdd.leftOuterJoin(other.of(rdd), n),
                                        p -> rdd.leftOuterJoin(other.of(rdd), p))
                                .mapValues(t -> f.mix(t._1(), t._2().orElse(none))),
                        join(f, other, to, lefts -> lefts, orElse(none))),
                new Step<>(
                        "rightOuterJoin",
                        rdd -> to.ours(
                                        rdd,
                                        () -> rdd.rightOuterJoin(other.of(rdd)),
                                        n -> rdd.rightOuterJoin(other.of(rdd), n),
                                        p -> rdd.rightOuterJoin(other.of(rdd), p))
                                .mapValues(p -> f.mix(p.key().orElse(none), p.value())),
                        rdd -> to.spark(
                                        rdd,
                                        () -> rdd.rightOuterJoin(other.of(rdd)),
                                        n -> rdd.rightOuterJoin(other.of(rdd), n),
                                        p -> rdd.rightOuterJoin(other.of(rdd), p))
                                .mapValues(t -> f.mix(t._1().orElse(none), t._2())),
                        join(f, other, to, orElse(none), rights -> rights)),
                new Step<>(
                        "fullOuterJoin",
                        rdd -> to.ours(
                                        rdd,
                                        () -> rdd.fullOuterJoin(other.of(rdd)),
                                        n -> rdd.fullOuterJoin(other.of(rdd), n),
                                        p -> rdd.fullOuterJoin(other.of(rdd), p))
                                .mapValues(p ->
                                        f.mix(p.key().orElse(none), p.value().orElse(none))),
                        rdd -> to.spark(
                                        rdd,
                                        () -> rdd.fullOuterJoin(other.of(rdd)),
                                        n -> rdd.fullOuterJoin(other.of(rdd), n),
                                        p -> rdd.fullOuterJoin(other.of(rdd), p))
                                .mapValues(t -> f.mix(t._1().orElse(none), t._2().orElse(none))),
                        join(f, other, to, orElse(none), orElse(none))));
    }

    /// What the optional side of a join gives for a key's values.
    private static <V> UnaryOperator<List<V>> orElse(V none) {
        return values -> values.isEmpty()
                ? List.of(none)
                : values.stream().map(value -> value == null ? none : value).toList();
    }

    private static <K, V> UnaryOperator<Expected<K, V>> join(
            Functions<K, V> f,
            Step<K, V> other,
            Target<K> to,
            UnaryOperator<List<V>> lefts,
            UnaryOperator<List<V>> rights) {
        return all -> Expected.cogroup(List.of(all, other.of(all)), to)
                .flatMapValues((_, sides) -> lefts.apply(sides.getFirst()).stream()
                        .flatMap(left -> rights.apply(sides.getLast()).stream().map(right -> f.mix(left, right))));
    }

    private static <K, V> Stream<Step<K, V>> sets(
            Functions<K, V> f, Step<K, V> other, Target<K> to, boolean pairsCompareAlike) {
        boolean byDefault = to.way() == Way.DEFAULT;
        return Stream.of(
                new Step<>(
                        "subtractByKey",
                        rdd -> to.ours(
                                rdd,
                                () -> rdd.subtractByKey(other.of(rdd)),
                                n -> rdd.subtractByKey(other.of(rdd), n),
                                p -> rdd.subtractByKey(other.of(rdd), p)),
                        rdd -> to.spark(
                                rdd,
                                () -> rdd.subtractByKey(other.of(rdd)),
                                n -> rdd.subtractByKey(other.of(rdd), n),
                                p -> rdd.subtractByKey(other.of(rdd), p)),
                        all -> withoutKeysOf(other.of(all), all).partitionBy(to)),
                new Step<>(
                        "subtract keys",
                        rdd -> to.ours(
                                        rdd,
                                        () -> rdd.keys().subtract(other.of(rdd).keys()),
                                        n -> rdd.keys().subtract(other.of(rdd).keys(), n),
                                        p -> rdd.keys().subtract(other.of(rdd).keys(), p))
                                .mapToPair(f::valued),
                        rdd -> to.spark(
                                        rdd,
                                        () -> rdd.keys().subtract(other.of(rdd).keys()),
                                        n -> rdd.keys().subtract(other.of(rdd).keys(), n),
                                        p -> rdd.keys().subtract(other.of(rdd).keys(), p))
                                .mapToPair(k -> tuple(f.valued(k))),
                        all -> withoutKeysOf(other.of(all), all.withoutPartitioner())
                                .partitionBy(to)
                                .map((k, _) -> f.valued(k))),
                new Step<K, V>(
                                "subtract pairs",
                                rdd -> byDefault
                                        ? rdd.subtract(other.of(rdd))
                                        : rdd.subtract(other.of(rdd), to.partitions()),
                                rdd -> byDefault
                                        ? rdd.subtract(other.of(rdd))
                                        : rdd.subtract(other.of(rdd), to.partitions()),
                                all -> {
                                    Set<Pair<K, V>> gone =
                                            new HashSet<>(other.of(all).pairs());
                                    var kept = all.filter((k, v) -> !gone.contains(Pair.of(k, v)));
                                    return !byDefault
                                            ? kept.repartition(to.partitions())
                                            : all.needing(PARTITIONER, COUNT).partitioner() == null
                                                    ? kept.repartition(
                                                            all.partitions().size())
                                                    : kept.partitionBy(to).withoutPartitioner();
                                })
                        .definedIf(pairsCompareAlike),
                new Step<>(
                        "intersection of keys",
                        rdd -> rdd.keys().intersection(other.of(rdd).keys()).mapToPair(f::valued),
                        rdd -> rdd.keys().intersection(other.of(rdd).keys()).mapToPair(k -> tuple(f.valued(k))),
                        all -> Expected.cogroup(
                                        List.of(
                                                all.withoutPartitioner(),
                                                other.of(all).withoutPartitioner()),
                                        to.by(Way.DEFAULT))
                                .filter((_, sides) -> sides.stream().noneMatch(List::isEmpty))
                                .map((k, _) -> f.valued(k))),
                new Step<K, V>(
                                "intersection of pairs",
                                rdd -> rdd.intersection(other.of(rdd)),
                                rdd -> rdd.intersection(other.of(rdd)),
                                all -> {
                                    var second = other.of(all).needing(COUNT);
                                    Set<Pair<K, V>> unseen = new HashSet<>(second.pairs());
                                    return all.needing(COUNT)
                                            .filter((k, v) -> unseen.remove(Pair.of(k, v)))
                                            .repartition(Math.max(
                                                    all.partitions().size(),
                                                    second.partitions().size()));
                                })
                        .definedIf(pairsCompareAlike));
    }

    private static <K, V> Expected<K, V> withoutKeysOf(Expected<K, V> other, Expected<K, V> all) {
        Set<K> gone = new HashSet<>(other.keys());
        return all.filter((k, _) -> !gone.contains(k));
    }

    private static <K, V> Stream<Step<K, V>> cogroups(Functions<K, V> f, Step<K, V> b, Step<K, V> c, Target<K> to) {
        return Stream.of(
                new Step<>(
                        "cogroup of two",
                        a -> to.ours(
                                        a,
                                        () -> a.groupWith(b.of(a)),
                                        n -> a.cogroup(b.of(a), n),
                                        p -> a.cogroup(b.of(a), p))
                                .mapValues(p -> f.summary(List.of(p.key(), p.value()))),
                        a -> to.spark(
                                        a,
                                        () -> a.groupWith(b.of(a)),
                                        n -> a.cogroup(b.of(a), n),
                                        p -> a.cogroup(b.of(a), p))
                                .mapValues(t -> f.summary(List.of(t._1(), t._2()))),
                        a -> Expected.cogroup(List.of(a, b.of(a)), to).mapValues(f::summary)),
                new Step<>(
                        "cogroup of three",
                        a -> to.ours(
                                        a,
                                        () -> a.groupWith(b.of(a), c.of(a)),
                                        n -> a.cogroup(b.of(a), c.of(a), n),
                                        p -> a.cogroup(b.of(a), c.of(a), p))
                                .mapValues(t -> f.summary(List.of(t.first(), t.second(), t.third()))),
                        a -> to.spark(
                                        a,
                                        () -> a.groupWith(b.of(a), c.of(a)),
                                        n -> a.cogroup(b.of(a), c.of(a), n),
                                        p -> a.cogroup(b.of(a), c.of(a), p))
                                .mapValues(t -> f.summary(List.of(t._1(), t._2(), t._3()))),
                        a -> Expected.cogroup(List.of(a, b.of(a), c.of(a)), to).mapValues(f::summary)),
                new Step<>(
                        "cogroup of four",
                        a -> to.ours(
                                        a,
                                        () -> a.groupWith(b.of(a), c.of(a), a),
                                        n -> a.cogroup(b.of(a), c.of(a), a, n),
                                        p -> a.cogroup(b.of(a), c.of(a), a, p))
                                .mapValues(q -> f.summary(List.of(q.first(), q.second(), q.third(), q.fourth()))),
                        a -> to.spark(
                                        a,
                                        () -> a.groupWith(b.of(a), c.of(a), a),
                                        n -> a.cogroup(b.of(a), c.of(a), a, n),
                                        p -> a.cogroup(b.of(a), c.of(a), a, p))
                                .mapValues(t -> f.summary(List.of(t._1(), t._2(), t._3(), t._4()))),
                        a -> Expected.cogroup(List.of(a, b.of(a), c.of(a), a), to)
                                .mapValues(f::summary)));
    }
}
