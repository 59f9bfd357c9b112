package dev.colonnade;

import static java.util.Objects.requireNonNull;

import dev.colonnade.function.DoubleFlatMapFunction;
import dev.colonnade.function.DoubleFunction;
import dev.colonnade.function.FlatMapFunction;
import dev.colonnade.function.FlatMapFunction2;
import dev.colonnade.function.Function;
import dev.colonnade.function.Function2;
import dev.colonnade.function.PairFlatMapFunction;
import dev.colonnade.function.PairFunction;
import dev.colonnade.internal.action.Count;
import dev.colonnade.internal.engine.Engine;
import dev.colonnade.internal.engine.Failures;
import dev.colonnade.internal.engine.Request;
import dev.colonnade.internal.lift.EngineCode;
import dev.colonnade.internal.operator.Glom;
import dev.colonnade.internal.operator.MapPartitions;
import dev.colonnade.internal.operator.Numbering;
import dev.colonnade.internal.operator.Sample;
import dev.colonnade.internal.operator.Sampler;
import dev.colonnade.internal.operator.Zip;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.plan.Untyped;
import dev.colonnade.internal.planner.KeyedPlans;
import dev.colonnade.internal.planner.NarrowPlans;
import dev.colonnade.internal.shuffle.Partitioning;
import dev.colonnade.internal.table.ElementTables;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// What [Rdd], [PairRdd] and [DoubleRdd] have in common: an immutable, partitioned dataset that is computed when an
/// action asks for it. Transformations return a new dataset, and run no job unless they say so.
///
/// Elements are the same if `equals` says so. A method that compares them refuses arrays.
///
/// @param <T> the elements, which may be null
/// @param <S> the dataset's own class
@EngineCode
public abstract sealed class RddLike<T extends @Nullable Object, S extends RddLike<T, S>> extends Persistable<T, S>
        permits Rdd, Joinable, DoubleRdd {
    RddLike(Engine engine, @Nullable PlanNode plan) {
        super(engine, plan);
    }

    abstract S with(PlanNode plan);

    <R extends @Nullable Object> Rdd<R> rdd(PlanNode plan) {
        return new Rdd<>(engine(), plan);
    }

    <K extends @Nullable Object, V extends @Nullable Object> PairRdd<K, V> pairs(PlanNode plan) {
        return new PairRdd<>(engine(), plan);
    }

    private DoubleRdd doubles(PlanNode plan) {
        return new DoubleRdd(engine(), plan);
    }

    PlanNode planOf(Dataset<?> other) {
        return Sources.planIn(engine(), other);
    }

    /// The elements for which `predicate` is true.
    public S filter(Function<T, Boolean> predicate) {
        return with(plan().then(new RowStep.Filter(Untyped.of(predicate))));
    }

    /// The result of `function` for each element.
    public <R extends @Nullable Object> Rdd<R> map(Function<T, R> function) {
        return rdd(plan().then(RowStep.Map.of("map", function)));
    }

    /// A key and a value for each element.
    public <K extends @Nullable Object, V extends @Nullable Object> PairRdd<K, V> mapToPair(
            PairFunction<T, K, V> function) {
        return pairs(plan().then(new RowStep.Map("mapToPair", function)));
    }

    /// A double for each element.
    public DoubleRdd mapToDouble(DoubleFunction<T> function) {
        return doubles(plan().then(new RowStep.Map("mapToDouble", function)));
    }

    /// Each element as the value of the key that `function` gives for it.
    public <K extends @Nullable Object> PairRdd<K, T> keyBy(Function<T, K> function) {
        return pairs(KeyedPlans.keyBy("keyBy", plan(), function));
    }

    /// All the results of `function` for each element. The function is always called, never compiled.
    public <R extends @Nullable Object> Rdd<R> flatMap(FlatMapFunction<T, R> function) {
        return rdd(flatMap("flatMap", function));
    }

    /// Like [#flatMap], for pairs.
    public <K extends @Nullable Object, V extends @Nullable Object> PairRdd<K, V> flatMapToPair(
            PairFlatMapFunction<T, K, V> function) {
        return pairs(flatMap("flatMapToPair", function));
    }

    /// Like [#flatMap], for doubles.
    public DoubleRdd flatMapToDouble(DoubleFlatMapFunction<T> function) {
        return doubles(flatMap("flatMapToDouble", function));
    }

    private PlanNode flatMap(String name, Serializable lambda) {
        return plan().then(new RowStep.FlatMap(name, lambda, false));
    }

    /// What `function` makes of each partition.
    public <R extends @Nullable Object> Rdd<R> mapPartitions(FlatMapFunction<Iterator<T>, R> function) {
        return mapPartitions(function, false);
    }

    /// @param preservesPartitioning promises that the elements are pairs that keep their keys
    public <R extends @Nullable Object> Rdd<R> mapPartitions(
            FlatMapFunction<Iterator<T>, R> function, boolean preservesPartitioning) {
        return rdd(mapPartitions(
                "mapPartitions", function, (_, elements) -> function.call(elements), preservesPartitioning));
    }

    /// Like [#mapPartitions(FlatMapFunction, boolean)], and `function` is also given the partition's number.
    public <R extends @Nullable Object> Rdd<R> mapPartitionsWithIndex(
            Function2<Integer, Iterator<T>, Iterator<R>> function, boolean preservesPartitioning) {
        return rdd(mapPartitions("mapPartitionsWithIndex", function, function::call, preservesPartitioning));
    }

    /// Like [#mapPartitions(FlatMapFunction)], for pairs.
    public <K extends @Nullable Object, V extends @Nullable Object> PairRdd<K, V> mapPartitionsToPair(
            PairFlatMapFunction<Iterator<T>, K, V> function) {
        return mapPartitionsToPair(function, false);
    }

    /// Like [#mapPartitions(FlatMapFunction, boolean)], for pairs.
    public <K extends @Nullable Object, V extends @Nullable Object> PairRdd<K, V> mapPartitionsToPair(
            PairFlatMapFunction<Iterator<T>, K, V> function, boolean preservesPartitioning) {
        return pairs(mapPartitions(
                "mapPartitionsToPair", function, (_, elements) -> function.call(elements), preservesPartitioning));
    }

    /// Like [#mapPartitions(FlatMapFunction)], for doubles.
    public DoubleRdd mapPartitionsToDouble(DoubleFlatMapFunction<Iterator<T>> function) {
        return mapPartitionsToDouble(function, false);
    }

    /// Like [#mapPartitions(FlatMapFunction, boolean)], for doubles.
    public DoubleRdd mapPartitionsToDouble(DoubleFlatMapFunction<Iterator<T>> function, boolean preservesPartitioning) {
        return doubles(mapPartitions(
                "mapPartitionsToDouble", function, (_, elements) -> function.call(elements), preservesPartitioning));
    }

    private PlanNode mapPartitions(
            String name,
            Serializable lambda,
            Function2<Integer, Iterator<T>, Iterator<?>> function,
            boolean keepsKeys) {
        MapPartitions.Body body = (partition, inputs) -> function.call(partition, Untyped.cast(inputs.getFirst()));
        return plan().then(new MapPartitions(name, requireNonNull(lambda), 1, body), keepsKeys);
    }

    /// The elements as a table, without a copy. A record's components are its columns, named as `outer.inner` if
    /// they are nested, and any other element is one column, `value`. If the plan does not show their type, this
    /// runs a job to see it.
    public Table toTable() {
        return new Table(engine(), Failures.explaining(() -> ElementTables.of(engine(), plan())));
    }

    /// Each partition as one list.
    public Rdd<List<T>> glom() {
        return rdd(plan().then(new Glom(), false));
    }

    /// This dataset's partitions followed by the other's. If both have the same partitioner, the result has it too, and
    /// partitions of the same number are put together.
    public S union(S other) {
        return with(NarrowPlans.union(List.of(plan(), planOf(other))));
    }

    /// Each element paired with each of the other's, in a partition for every two of theirs.
    public <U extends @Nullable Object> PairRdd<T, U> cartesian(RddLike<U, ?> other) {
        return pairs(NarrowPlans.cartesian(plan(), planOf(other)));
    }

    /// Each element paired with the other's at the same position. Both must have as many partitions, and as many
    /// elements in each.
    public <U extends @Nullable Object> PairRdd<T, U> zip(RddLike<U, ?> other) {
        return pairs(NarrowPlans.sideBySide(new Zip(), plan(), planOf(other)));
    }

    /// What `function` makes of each partition together with the other's of the same number.
    public <U extends @Nullable Object, R extends @Nullable Object> Rdd<R> zipPartitions(
            RddLike<U, ?> other, FlatMapFunction2<Iterator<T>, Iterator<U>, R> function) {
        MapPartitions.Body body =
                (_, inputs) -> function.call(Untyped.cast(inputs.getFirst()), Untyped.cast(inputs.getLast()));
        return rdd(NarrowPlans.sideBySide(
                new MapPartitions("zipPartitions", requireNonNull(function), 2, body), plan(), planOf(other)));
    }

    /// Each element with its position, from 0. If there are several partitions, this runs a job to count them.
    public PairRdd<T, Long> zipWithIndex() {
        List<Integer> allButLast =
                IntStream.range(0, getNumPartitions() - 1).boxed().toList();
        List<Long> counts = allButLast.isEmpty()
                ? List.of()
                : engine().run(Request.of(plan(), new Count()).on(allButLast).asPreview());
        return pairs(plan().then(new Numbering(NarrowPlans.starts(counts), 1), false));
    }

    /// Each element with a number of its own: in partition `k` of `n`, they are `k`, `n + k`, `2n + k` and so on.
    public PairRdd<T, Long> zipWithUniqueId() {
        return pairs(plan().then(
                        new Numbering(
                                LongStream.range(0, getNumPartitions()).boxed().toList(), getNumPartitions()),
                        false));
    }

    /// The elements in at most `partitions` partitions, by putting neighbours together.
    public S coalesce(int partitions) {
        return with(NarrowPlans.coalesce(plan(), Require.positive("partitions", partitions)));
    }

    /// [#repartition] if `shuffle`, and otherwise [#coalesce(int)].
    public S coalesce(int partitions, boolean shuffle) {
        return shuffle ? repartition(partitions) : coalesce(partitions);
    }

    /// The elements dealt out evenly to `partitions` partitions, by a shuffle.
    public S repartition(int partitions) {
        return with(NarrowPlans.repartition(plan(), Require.positive("partitions", partitions)));
    }

    /// Like [#sample(boolean, double, long)], with a random seed.
    public S sample(boolean withReplacement, double fraction) {
        return sample(withReplacement, fraction, new SplittableRandom().nextLong());
    }

    /// A random sample, which depends only on the seed and on each element's partition and position.
    ///
    /// @param fraction the chance that an element is taken, or with replacement how often it is expected to be
    public S sample(boolean withReplacement, double fraction, long seed) {
        return with(plan().then(new Sample(Sampler.of(withReplacement, fraction, seed)), true));
    }

    /// Each distinct element once, in as many partitions as this dataset has. A partitioner stays, and spares the
    /// shuffle.
    public S distinct() {
        return with(KeyedPlans.distinct(plan(), getNumPartitions()));
    }

    /// Each distinct element once.
    public S distinct(int partitions) {
        return with(KeyedPlans.distinct(plan(), Require.positive("partitions", partitions)));
    }

    /// Each distinct element that is also in the other dataset, once.
    public S intersection(S other) {
        return with(KeyedPlans.intersection(
                plan(),
                planOf(other),
                new Partitioning.ByHash(Math.max(getNumPartitions(), other.getNumPartitions()))));
    }

    /// The elements that are not in the other dataset, each as often as it is here, in as many partitions as this has.
    public S subtract(S other) {
        return subtract(other, partitioner().orElseGet(() -> new HashPartitioner(Math.max(1, getNumPartitions()))));
    }

    /// Like [#subtract(RddLike)], in `partitions` partitions.
    public S subtract(S other, int partitions) {
        return subtract(other, new HashPartitioner(partitions));
    }

    /// Like [#subtract(RddLike)], with the elements placed by `partitioner`.
    public S subtract(S other, Partitioner partitioner) {
        return with(KeyedPlans.subtract(plan(), planOf(other), partitioner.partitioning()));
    }

    /// Each distinct result of `function`, with the elements that give it. See [PairRdd#groupByKey()].
    public <K extends @Nullable Object> PairRdd<K, Iterable<T>> groupBy(Function<T, K> function) {
        return groupBy(function, KeyedPlans.defaultFor(List.of(plan())));
    }

    /// Like [#groupBy(Function)], in `partitions` partitions.
    public <K extends @Nullable Object> PairRdd<K, Iterable<T>> groupBy(Function<T, K> function, int partitions) {
        return groupBy(function, new HashPartitioner(partitions).partitioning());
    }

    private <K extends @Nullable Object> PairRdd<K, Iterable<T>> groupBy(Function<T, K> function, Partitioning target) {
        return pairs(KeyedPlans.cogroup(List.of(KeyedPlans.keyBy("groupBy", plan(), function)), target));
    }
}
