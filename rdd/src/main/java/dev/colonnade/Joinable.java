package dev.colonnade;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.engine.Engine;
import dev.colonnade.internal.operator.JoinKind;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.planner.JoinPlans;
import dev.colonnade.internal.planner.KeyedPlans;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The methods of [PairRdd] that match its keys with those of other datasets.
///
/// An input that already has the result's partitioner is not shuffled. Where none is given, it is the largest that an
/// input has, or else a hash into as many partitions as the largest input has.
public abstract sealed class Joinable<K extends @Nullable Object, V extends @Nullable Object>
        extends RddLike<Pair<K, V>, PairRdd<K, V>> permits PairRdd {
    Joinable(Engine engine, PlanNode plan) {
        super(engine, plan);
    }

    private List<PlanNode> plansWith(Dataset<?>... others) {
        return Lists.concat(List.of(plan()), Lists.map(List.of(others), this::planOf));
    }

    Partitioner defaultPartitioner(Dataset<?>... others) {
        return Partitioner.of(KeyedPlans.defaultFor(plansWith(others)));
    }

    private <R extends @Nullable Object> PairRdd<K, R> join(JoinKind kind, Dataset<?> other, Partitioner partitioner) {
        return pairs(new JoinPlans(engine().roomForATable())
                .placed(kind, plan(), planOf(other), partitioner.partitioning()));
    }

    <G> PairRdd<K, G> cogroupAll(Partitioner partitioner, Dataset<?>... others) {
        return pairs(KeyedPlans.cogroup(plansWith(others), partitioner.partitioning()));
    }

    /// Each key of both datasets, with every combination of a value from each.
    public <W extends @Nullable Object> PairRdd<K, Pair<V, W>> join(PairRdd<K, W> other) {
        return join(other, defaultPartitioner(other));
    }

    /// Like [#join(PairRdd)], in `partitions` partitions by hash.
    public <W extends @Nullable Object> PairRdd<K, Pair<V, W>> join(PairRdd<K, W> other, int partitions) {
        return join(other, new HashPartitioner(partitions));
    }

    /// Like [#join(PairRdd)], with the keys placed by `partitioner`.
    public <W extends @Nullable Object> PairRdd<K, Pair<V, W>> join(PairRdd<K, W> other, Partitioner partitioner) {
        return join(JoinKind.INNER, other, partitioner);
    }

    /// Like [#join(PairRdd)], and keeps the pairs whose key the other lacks. A null value gives an empty `Optional`
    /// too.
    public <W extends @Nullable Object> PairRdd<K, Pair<V, Optional<W>>> leftOuterJoin(PairRdd<K, W> other) {
        return leftOuterJoin(other, defaultPartitioner(other));
    }

    /// Like [#leftOuterJoin(PairRdd)], in `partitions` partitions by hash.
    public <W extends @Nullable Object> PairRdd<K, Pair<V, Optional<W>>> leftOuterJoin(
            PairRdd<K, W> other, int partitions) {
        return leftOuterJoin(other, new HashPartitioner(partitions));
    }

    /// Like [#leftOuterJoin(PairRdd)], with the keys placed by `partitioner`.
    public <W extends @Nullable Object> PairRdd<K, Pair<V, Optional<W>>> leftOuterJoin(
            PairRdd<K, W> other, Partitioner partitioner) {
        return join(JoinKind.LEFT, other, partitioner);
    }

    /// Like [#join(PairRdd)], and keeps the other's pairs whose key this lacks.
    public <W extends @Nullable Object> PairRdd<K, Pair<Optional<V>, W>> rightOuterJoin(PairRdd<K, W> other) {
        return rightOuterJoin(other, defaultPartitioner(other));
    }

    /// Like [#rightOuterJoin(PairRdd)], in `partitions` partitions by hash.
    public <W extends @Nullable Object> PairRdd<K, Pair<Optional<V>, W>> rightOuterJoin(
            PairRdd<K, W> other, int partitions) {
        return rightOuterJoin(other, new HashPartitioner(partitions));
    }

    /// Like [#rightOuterJoin(PairRdd)], with the keys placed by `partitioner`.
    public <W extends @Nullable Object> PairRdd<K, Pair<Optional<V>, W>> rightOuterJoin(
            PairRdd<K, W> other, Partitioner partitioner) {
        return join(JoinKind.RIGHT, other, partitioner);
    }

    /// Like [#join(PairRdd)], and keeps the pairs of both whose key the other lacks.
    public <W extends @Nullable Object> PairRdd<K, Pair<Optional<V>, Optional<W>>> fullOuterJoin(PairRdd<K, W> other) {
        return fullOuterJoin(other, defaultPartitioner(other));
    }

    /// Like [#fullOuterJoin(PairRdd)], in `partitions` partitions by hash.
    public <W extends @Nullable Object> PairRdd<K, Pair<Optional<V>, Optional<W>>> fullOuterJoin(
            PairRdd<K, W> other, int partitions) {
        return fullOuterJoin(other, new HashPartitioner(partitions));
    }

    /// Like [#fullOuterJoin(PairRdd)], with the keys placed by `partitioner`.
    public <W extends @Nullable Object> PairRdd<K, Pair<Optional<V>, Optional<W>>> fullOuterJoin(
            PairRdd<K, W> other, Partitioner partitioner) {
        return join(JoinKind.FULL, other, partitioner);
    }

    /// The pairs whose key is not in the other dataset, with this one's partitioner or number of partitions.
    public <W extends @Nullable Object> PairRdd<K, V> subtractByKey(PairRdd<K, W> other) {
        return subtractByKey(other, getNumPartitions() == 0 ? new HashPartitioner(1) : defaultPartitioner());
    }

    /// Like [#subtractByKey(PairRdd)], in `partitions` partitions by hash.
    public <W extends @Nullable Object> PairRdd<K, V> subtractByKey(PairRdd<K, W> other, int partitions) {
        return subtractByKey(other, new HashPartitioner(partitions));
    }

    /// Like [#subtractByKey(PairRdd)], with the keys placed by `partitioner`.
    public <W extends @Nullable Object> PairRdd<K, V> subtractByKey(PairRdd<K, W> other, Partitioner partitioner) {
        return join(JoinKind.ANTI, other, partitioner);
    }

    /// Each key of either dataset, with its values in each. See [PairRdd#groupByKey()].
    public <W extends @Nullable Object> PairRdd<K, Pair<Iterable<V>, Iterable<W>>> cogroup(PairRdd<K, W> other) {
        return cogroup(other, defaultPartitioner(other));
    }

    /// Like [#cogroup(PairRdd)], in `partitions` partitions by hash.
    public <W extends @Nullable Object> PairRdd<K, Pair<Iterable<V>, Iterable<W>>> cogroup(
            PairRdd<K, W> other, int partitions) {
        return cogroup(other, new HashPartitioner(partitions));
    }

    /// Like [#cogroup(PairRdd)], with the keys placed by `partitioner`.
    public <W extends @Nullable Object> PairRdd<K, Pair<Iterable<V>, Iterable<W>>> cogroup(
            PairRdd<K, W> other, Partitioner partitioner) {
        return cogroupAll(partitioner, other);
    }

    /// The same as [#cogroup(PairRdd)].
    public <W extends @Nullable Object> PairRdd<K, Pair<Iterable<V>, Iterable<W>>> groupWith(PairRdd<K, W> other) {
        return cogroup(other);
    }

    /// Like [#cogroup(PairRdd)], for three datasets.
    public <W1 extends @Nullable Object, W2 extends @Nullable Object>
            PairRdd<K, Triple<Iterable<V>, Iterable<W1>, Iterable<W2>>> cogroup(
                    PairRdd<K, W1> other, PairRdd<K, W2> second) {
        return cogroup(other, second, defaultPartitioner(other, second));
    }

    /// Like [#cogroup(PairRdd, PairRdd)], in `partitions` partitions by hash.
    public <W1 extends @Nullable Object, W2 extends @Nullable Object>
            PairRdd<K, Triple<Iterable<V>, Iterable<W1>, Iterable<W2>>> cogroup(
                    PairRdd<K, W1> other, PairRdd<K, W2> second, int partitions) {
        return cogroup(other, second, new HashPartitioner(partitions));
    }

    /// Like [#cogroup(PairRdd, PairRdd)], with the keys placed by `partitioner`.
    public <W1 extends @Nullable Object, W2 extends @Nullable Object>
            PairRdd<K, Triple<Iterable<V>, Iterable<W1>, Iterable<W2>>> cogroup(
                    PairRdd<K, W1> other, PairRdd<K, W2> second, Partitioner partitioner) {
        return cogroupAll(partitioner, other, second);
    }

    /// The same as [#cogroup(PairRdd, PairRdd)].
    public <W1 extends @Nullable Object, W2 extends @Nullable Object>
            PairRdd<K, Triple<Iterable<V>, Iterable<W1>, Iterable<W2>>> groupWith(
                    PairRdd<K, W1> other, PairRdd<K, W2> second) {
        return cogroup(other, second);
    }

    /// Like [#cogroup(PairRdd)], for four datasets.
    public <W1 extends @Nullable Object, W2 extends @Nullable Object, W3 extends @Nullable Object>
            PairRdd<K, Quadruple<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> cogroup(
                    PairRdd<K, W1> other, PairRdd<K, W2> second, PairRdd<K, W3> third) {
        return cogroup(other, second, third, defaultPartitioner(other, second, third));
    }

    /// Like [#cogroup(PairRdd, PairRdd, PairRdd)], in `partitions` partitions by hash.
    public <W1 extends @Nullable Object, W2 extends @Nullable Object, W3 extends @Nullable Object>
            PairRdd<K, Quadruple<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> cogroup(
                    PairRdd<K, W1> other, PairRdd<K, W2> second, PairRdd<K, W3> third, int partitions) {
        return cogroup(other, second, third, new HashPartitioner(partitions));
    }

    /// Like [#cogroup(PairRdd, PairRdd, PairRdd)], with the keys placed by `partitioner`.
    public <W1 extends @Nullable Object, W2 extends @Nullable Object, W3 extends @Nullable Object>
            PairRdd<K, Quadruple<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> cogroup(
                    PairRdd<K, W1> other, PairRdd<K, W2> second, PairRdd<K, W3> third, Partitioner partitioner) {
        return cogroupAll(partitioner, other, second, third);
    }

    /// The same as [#cogroup(PairRdd, PairRdd, PairRdd)].
    public <W1 extends @Nullable Object, W2 extends @Nullable Object, W3 extends @Nullable Object>
            PairRdd<K, Quadruple<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> groupWith(
                    PairRdd<K, W1> other, PairRdd<K, W2> second, PairRdd<K, W3> third) {
        return cogroup(other, second, third);
    }
}
