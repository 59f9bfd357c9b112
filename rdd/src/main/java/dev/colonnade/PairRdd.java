package dev.colonnade;

import dev.colonnade.function.FlatMapFunction;
import dev.colonnade.function.Function;
import dev.colonnade.function.Function2;
import dev.colonnade.internal.action.Collect;
import dev.colonnade.internal.action.Collected;
import dev.colonnade.internal.action.DistinctCounter;
import dev.colonnade.internal.engine.Engine;
import dev.colonnade.internal.engine.Failures;
import dev.colonnade.internal.engine.Request;
import dev.colonnade.internal.lift.EngineCode;
import dev.colonnade.internal.operator.Sample;
import dev.colonnade.internal.operator.Sampler;
import dev.colonnade.internal.operator.Sort;
import dev.colonnade.internal.plan.CombineFunction;
import dev.colonnade.internal.plan.FoldFunction;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.plan.Untyped;
import dev.colonnade.internal.planner.KeyedPlans;
import dev.colonnade.internal.planner.RangePlans;
import dev.colonnade.internal.shuffle.Ordering;
import dev.colonnade.internal.shuffle.Partitioning;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/// A dataset of keys and values. Keys are the same if `equals` says so, and must not be arrays.
///
/// A method that brings keys together needs no shuffle if the dataset already has the result's partitioner, which by
/// default is its own. A function that combines values may change and return its first argument.
@EngineCode
public final class PairRdd<K extends @Nullable Object, V extends @Nullable Object> extends Joinable<K, V> {
    PairRdd(Engine engine, PlanNode plan) {
        super(engine, plan);
    }

    /// The same dataset, with the methods for pairs. It stands where Spark has `fromJavaRDD`.
    public static <K extends @Nullable Object, V extends @Nullable Object> PairRdd<K, V> fromRdd(
            Rdd<Pair<K, V>> pairs) {
        return pairs.pairs(pairs.plan());
    }

    @Override
    PairRdd<K, V> with(PlanNode plan) {
        return pairs(plan);
    }

    /// The key of each pair.
    public Rdd<K> keys() {
        return rdd(KeyedPlans.keys(plan()));
    }

    /// The value of each pair.
    public Rdd<V> values() {
        return rdd(KeyedPlans.values(plan()));
    }

    /// Each key with the result of `function` for its value. This keeps the partitioner.
    public <R extends @Nullable Object> PairRdd<K, R> mapValues(Function<V, R> function) {
        return pairs(plan().then(new RowStep.MapValues(Untyped.of(function))));
    }

    /// Each key with each result of `function` for its value. This keeps the partitioner.
    public <R extends @Nullable Object> PairRdd<K, R> flatMapValues(FlatMapFunction<V, R> function) {
        return pairs(plan().then(new RowStep.FlatMap("flatMapValues", function, true)));
    }

    /// Like [#sampleByKey(boolean, Map, long)], with a random seed.
    public PairRdd<K, V> sampleByKey(boolean withReplacement, Map<K, Double> fractions) {
        return sampleByKey(withReplacement, fractions, new SplittableRandom().nextLong());
    }

    /// Like [#sample(boolean, double, long)], with a fraction for each key. A key that has none fails the job.
    public PairRdd<K, V> sampleByKey(boolean withReplacement, Map<K, Double> fractions, long seed) {
        return with(plan().then(new Sample(Sampler.byKey(withReplacement, fractions, seed)), true));
    }

    /// The pairs in the partitions that `partitioner` gives for their keys.
    public PairRdd<K, V> partitionBy(Partitioner partitioner) {
        return with(KeyedPlans.partitionBy(plan(), partitioner.partitioning()));
    }

    /// Each distinct key with its values combined by `function`, which must be associative.
    public PairRdd<K, V> reduceByKey(Function2<V, V, V> function) {
        return reduceByKey(defaultPartitioner(), function);
    }

    /// Like [#reduceByKey(Function2)], in `partitions` partitions by hash.
    public PairRdd<K, V> reduceByKey(Function2<V, V, V> function, int partitions) {
        return reduceByKey(new HashPartitioner(partitions), function);
    }

    /// Like [#reduceByKey(Function2)], with the keys placed by `partitioner`.
    public PairRdd<K, V> reduceByKey(Partitioner partitioner, Function2<V, V, V> function) {
        var combine = new CombineFunction("reduceByKey", function);
        return with(KeyedPlans.combine(plan(), combine, combine, partitioner.partitioning()));
    }

    /// Like [#aggregateByKey(Object, Function2, Function2)], with one function for both parts.
    public PairRdd<K, V> foldByKey(V zero, Function2<V, V, V> function) {
        return foldByKey(zero, defaultPartitioner(), function);
    }

    /// Like [#foldByKey(Object, Function2)], in `partitions` partitions by hash.
    public PairRdd<K, V> foldByKey(V zero, int partitions, Function2<V, V, V> function) {
        return foldByKey(zero, new HashPartitioner(partitions), function);
    }

    /// Like [#foldByKey(Object, Function2)], with the keys placed by `partitioner`.
    public PairRdd<K, V> foldByKey(V zero, Partitioner partitioner, Function2<V, V, V> function) {
        return combine(FoldFunction.from("foldByKey", zero, function), function, partitioner);
    }

    /// Folds each key's values in each partition into a copy of `zero` with `add`, and then their totals with `merge`.
    ///
    /// @throws IllegalArgumentException if `zero` is mutable and cannot be copied by serializing it
    public <U extends @Nullable Object> PairRdd<K, U> aggregateByKey(
            U zero, Function2<U, V, U> add, Function2<U, U, U> merge) {
        return aggregateByKey(zero, defaultPartitioner(), add, merge);
    }

    /// Like [#aggregateByKey(Object, Function2, Function2)], in `partitions` partitions by hash.
    public <U extends @Nullable Object> PairRdd<K, U> aggregateByKey(
            U zero, int partitions, Function2<U, V, U> add, Function2<U, U, U> merge) {
        return aggregateByKey(zero, new HashPartitioner(partitions), add, merge);
    }

    /// Like [#aggregateByKey(Object, Function2, Function2)], with the keys placed by `partitioner`.
    public <U extends @Nullable Object> PairRdd<K, U> aggregateByKey(
            U zero, Partitioner partitioner, Function2<U, V, U> add, Function2<U, U, U> merge) {
        return combine(FoldFunction.from("aggregateByKey", zero, add), merge, partitioner);
    }

    /// In each partition, makes a total of a key's first value with `create` and gives it the others with `add`. Then
    /// combines each key's totals with `merge`.
    public <C extends @Nullable Object> PairRdd<K, C> combineByKey(
            Function<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge) {
        return combineByKey(create, add, merge, defaultPartitioner());
    }

    /// Like [#combineByKey(Function, Function2, Function2)], in `partitions` partitions by hash.
    public <C extends @Nullable Object> PairRdd<K, C> combineByKey(
            Function<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge, int partitions) {
        return combineByKey(create, add, merge, new HashPartitioner(partitions));
    }

    /// Like [#combineByKey(Function, Function2, Function2)], with the keys placed by `partitioner`.
    public <C extends @Nullable Object> PairRdd<K, C> combineByKey(
            Function<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge, Partitioner partitioner) {
        return combine(
                new FoldFunction("combineByKey", Untyped.of(create), Untyped.of(add), false), merge, partitioner);
    }

    private <C extends @Nullable Object> PairRdd<K, C> combine(
            FoldFunction fold, Function2<C, C, C> merge, Partitioner partitioner) {
        return pairs(
                KeyedPlans.combine(plan(), fold, new CombineFunction(fold.name(), merge), partitioner.partitioning()));
    }

    /// Each distinct key with its values, in the order that they have here. Those of a key that has too many for
    /// the heap are read from disk as they are iterated. To sum or count them, [#reduceByKey(Function2)] is much
    /// faster.
    public PairRdd<K, Iterable<V>> groupByKey() {
        return groupByKey(defaultPartitioner());
    }

    /// Like [#groupByKey()], in `partitions` partitions by hash.
    public PairRdd<K, Iterable<V>> groupByKey(int partitions) {
        return groupByKey(new HashPartitioner(partitions));
    }

    /// Like [#groupByKey()], with the keys placed by `partitioner`.
    public PairRdd<K, Iterable<V>> groupByKey(Partitioner partitioner) {
        return cogroupAll(partitioner);
    }

    /// Each distinct key with about how many distinct values it has. See [#countApproxDistinct].
    public PairRdd<K, Long> countApproxDistinctByKey(double relativeSD) {
        return countApproxDistinctByKey(relativeSD, defaultPartitioner());
    }

    /// Like [#countApproxDistinctByKey(double)], in `partitions` partitions by hash.
    public PairRdd<K, Long> countApproxDistinctByKey(double relativeSD, int partitions) {
        return countApproxDistinctByKey(relativeSD, new HashPartitioner(partitions));
    }

    /// Like [#countApproxDistinctByKey(double)], with the keys placed by `partitioner`.
    public PairRdd<K, Long> countApproxDistinctByKey(double relativeSD, Partitioner partitioner) {
        // Bare registers, which a shuffle copies without serializing them.
        int size = DistinctCounter.registersFor(relativeSD);
        return this.<byte[]>combineByKey(
                        value -> new DistinctCounter(new byte[size]).add(value).registers(),
                        (registers, value) ->
                                new DistinctCounter(registers).add(value).registers(),
                        (left, right) -> new DistinctCounter(left)
                                .merge(new DistinctCounter(right))
                                .registers(),
                        partitioner)
                .mapValues(registers -> new DistinctCounter(registers).estimate());
    }

    /// The pairs in the natural order of their keys, in which null is first. Equal keys keep their order. This runs
    /// a job that samples the keys, and the result has a [RangePartitioner].
    public PairRdd<K, V> sortByKey() {
        return sortByKey(true);
    }

    /// Like [#sortByKey()], in either direction.
    public PairRdd<K, V> sortByKey(boolean ascending) {
        return sortByKey(ascending, Math.max(1, getNumPartitions()));
    }

    /// Like [#sortByKey(boolean)], in at most `partitions` partitions.
    public PairRdd<K, V> sortByKey(boolean ascending, int partitions) {
        return sortByKey(new Ordering(null, ascending), partitions);
    }

    /// Like [#sortByKey()], in a comparator's order.
    public PairRdd<K, V> sortByKey(Comparator<? super K> comparator) {
        return sortByKey(comparator, true);
    }

    /// Like [#sortByKey(Comparator)], in either direction.
    public PairRdd<K, V> sortByKey(Comparator<? super K> comparator, boolean ascending) {
        return sortByKey(comparator, ascending, Math.max(1, getNumPartitions()));
    }

    /// Like [#sortByKey(Comparator, boolean)], in at most `partitions` partitions.
    public PairRdd<K, V> sortByKey(Comparator<? super K> comparator, boolean ascending, int partitions) {
        return sortByKey(Ordering.of(comparator, ascending), partitions);
    }

    private PairRdd<K, V> sortByKey(Ordering ordering, int partitions) {
        Partitioning ranges = RangePlans.sample(engine(), plan(), Require.positive("partitions", partitions), ordering);
        return with(KeyedPlans.sortWithin(plan(), ranges, new Sort("sortByKey", ordering)));
    }

    /// Like [#partitionBy], with each partition in the natural order of its keys.
    public PairRdd<K, V> repartitionAndSortWithinPartitions(Partitioner partitioner) {
        return sortWithin(partitioner, Ordering.NATURAL);
    }

    /// Like [#partitionBy], with each partition in a comparator's order of its keys.
    public PairRdd<K, V> repartitionAndSortWithinPartitions(Partitioner partitioner, Comparator<? super K> comparator) {
        return sortWithin(partitioner, Ordering.of(comparator, true));
    }

    private PairRdd<K, V> sortWithin(Partitioner partitioner, Ordering ordering) {
        return with(KeyedPlans.sortWithin(
                plan(), partitioner.partitioning(), new Sort("repartitionAndSortWithinPartitions", ordering)));
    }

    /// The pairs whose key is from `lower` to `upper` in natural order, both included. After [#sortByKey()], only the
    /// partitions that can have such keys are kept.
    public PairRdd<K, V> filterByRange(K lower, K upper) {
        return with(RangePlans.between(plan(), Ordering.NATURAL, lower, upper));
    }

    /// Like [#filterByRange(Object, Object)], in a comparator's order.
    public PairRdd<K, V> filterByRange(Comparator<? super K> comparator, K lower, K upper) {
        return with(RangePlans.between(plan(), Ordering.of(comparator, true), lower, upper));
    }

    /// The values of one key. If the dataset has a partitioner, only the key's partition is computed.
    public List<V> lookup(K key) {
        var request = Request.of(
                filter(pair -> Objects.equals(pair.key(), key)).values().plan(), Collect.ALL);
        List<Integer> partitions = plan().partitioning()
                .filter(partitioning -> partitioning.partitions() > 0)
                .map(partitioning -> List.of(Failures.whileMerging(() -> partitioning.partitionOf(key))))
                .orElse(request.partitions());
        return Collected.concatenate(engine().run(request.on(partitions)));
    }

    /// How many pairs each key has.
    public Map<K, Long> countByKey() {
        return mapValues(_ -> 1L).reduceByKeyLocally(Long::sum);
    }

    /// [#reduceByKey(Function2)], into a map.
    public Map<K, V> reduceByKeyLocally(Function2<V, V, V> function) {
        return reduceByKey(function).collectAsMap();
    }

    /// All the pairs, in a map that the caller may change. Of several values for one key, the last is kept.
    public Map<K, V> collectAsMap() {
        return Collected.toMap(run(Collect.DEFERRED));
    }
}
