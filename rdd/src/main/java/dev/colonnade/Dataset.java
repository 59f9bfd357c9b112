package dev.colonnade;

import static java.util.Objects.requireNonNull;

import dev.colonnade.function.Function;
import dev.colonnade.function.Function2;
import dev.colonnade.function.VoidFunction;
import dev.colonnade.internal.action.Action;
import dev.colonnade.internal.action.CallOnEach;
import dev.colonnade.internal.action.CallOnPartition;
import dev.colonnade.internal.action.Collect;
import dev.colonnade.internal.action.Collected;
import dev.colonnade.internal.action.Count;
import dev.colonnade.internal.action.CountDistinct;
import dev.colonnade.internal.action.DistinctCounter;
import dev.colonnade.internal.action.Fold;
import dev.colonnade.internal.action.LocalIterator;
import dev.colonnade.internal.action.Reduce;
import dev.colonnade.internal.action.Rounds;
import dev.colonnade.internal.action.Take;
import dev.colonnade.internal.action.Top;
import dev.colonnade.internal.engine.BackgroundJob;
import dev.colonnade.internal.engine.Engine;
import dev.colonnade.internal.engine.Failures;
import dev.colonnade.internal.engine.Request;
import dev.colonnade.internal.engine.Saves;
import dev.colonnade.internal.lift.EngineCode;
import dev.colonnade.internal.operator.Sample;
import dev.colonnade.internal.operator.Sampler;
import dev.colonnade.internal.plan.CombineFunction;
import dev.colonnade.internal.plan.FoldFunction;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.plan.Untyped;
import dev.colonnade.internal.planner.NarrowPlans;
import dev.colonnade.internal.serial.Copies;
import dev.colonnade.internal.shuffle.Ordering;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The actions that every dataset has.
///
/// An action runs a job, and throws [ColonnadeException] if it fails. If its thread is interrupted, it stops the job
/// and throws `CancellationException`. One that needs an element throws [UnsupportedOperationException] if there is
/// none, as in Spark. Lists that it returns are the caller's to change.
///
/// A dataset is `Serializable` so that a [CustomRdd] can take its parents to a task. Its context and plan stay behind.
///
/// @param <T> the elements, which may be null
@EngineCode
public abstract sealed class Dataset<T extends @Nullable Object> implements Serializable permits Persistable {
    private final transient @Nullable Engine engine;
    private final transient @Nullable PlanNode plan;
    private final int partitions;

    /// @param plan null for a subclass that makes it later
    Dataset(Engine engine, @Nullable PlanNode plan) {
        this.engine = engine;
        this.plan = plan;
        this.partitions = plan == null ? 0 : plan.partitions();
    }

    Engine engine() {
        return unlessCopied(engine);
    }

    PlanNode plan() {
        return unlessCopied(plan);
    }

    /// Returns a transient field, which a serialized copy lacks.
    static <F> F unlessCopied(@Nullable F field) {
        if (field == null) {
            Engine.refuseInsideTask("run a job");
            throw new IllegalStateException("A dataset that was serialized has lost its context, and cannot be used");
        }
        return field;
    }

    /// How many partitions there are, and so how many tasks compute them.
    public int getNumPartitions() {
        return partitions;
    }

    <R extends @Nullable Object> List<R> run(Rounds<R> rounds) {
        return engine().run(Request.of(plan(), rounds));
    }

    <R extends @Nullable Object> List<R> runForTotal(Action<R> action) {
        return engine().runForTotal(plan(), action);
    }

    /// How many elements there are.
    public long count() {
        return runForTotal(new Count()).stream().mapToLong(Long::longValue).sum();
    }

    /// Whether there is no element.
    public boolean isEmpty() {
        return take(1).isEmpty();
    }

    /// All the elements, in order.
    public List<T> collect() {
        return Collected.concatenate(run(Collect.ALL));
    }

    /// The elements of each of some partitions.
    public List<List<T>> collectPartitions(int[] partitions) {
        List<List<T>> lists = new ArrayList<>();
        engine().run(Request.of(plan(), Collect.ALL)
                        .on(Arrays.stream(partitions).boxed().toList()))
                .forEach(partition -> lists.add(Collected.concatenate(List.of(partition))));
        return lists;
    }

    /// All the elements, in order, with a job for each partition when it is reached, so that only one is in memory.
    public Iterator<T> toLocalIterator() {
        return Untyped.cast(new LocalIterator(
                plan().partitions(),
                partition -> engine().run(Request.of(plan(), Collect.DEFERRED).on(List.of(partition)))
                        .getFirst()));
    }

    /// The first element.
    public T first() {
        return only(take(1), "first");
    }

    /// The first `count` elements, or all if there are fewer. Partitions are computed only until there are enough.
    public List<T> take(int count) {
        // A job would write its shuffles before it found that it needs no partition.
        return Require.notNegative("count", count) == 0
                ? new ArrayList<>()
                : Collected.concatenate(run(new Take(count)), count);
    }

    private T only(List<?> oneOrNone, String action) {
        if (oneOrNone.isEmpty()) {
            throw new UnsupportedOperationException(action + " needs at least one element, but the dataset is empty");
        }
        return Untyped.cast(oneOrNone.getFirst());
    }

    /// The `count` least elements in their natural order, least first.
    public List<T> takeOrdered(int count) {
        return firstIn(Ordering.NATURAL, count, "takeOrdered");
    }

    /// The `count` least elements, least first.
    public List<T> takeOrdered(int count, Comparator<? super T> comparator) {
        return firstIn(Ordering.of(comparator, true), count, "takeOrdered");
    }

    /// The `count` greatest elements in their natural order, greatest first.
    public List<T> top(int count) {
        return firstIn(Ordering.NATURAL.reversed(), count, "top");
    }

    /// The `count` greatest elements, greatest first.
    public List<T> top(int count, Comparator<? super T> comparator) {
        return firstIn(Ordering.of(comparator, false), count, "top");
    }

    /// The least element. Of equal ones, it is the first.
    public T min(Comparator<? super T> comparator) {
        return only(firstIn(Ordering.of(comparator, true), 1, "min"), "min");
    }

    /// The greatest element. Of equal ones, it is the first.
    public T max(Comparator<? super T> comparator) {
        return only(firstIn(Ordering.of(comparator, false), 1, "max"), "max");
    }

    private List<T> firstIn(Ordering ordering, int count, String action) {
        if (Require.notNegative("count", count) == 0) {
            return new ArrayList<>();
        }
        var top = new Top(action, count, ordering);
        List<List<@Nullable Object>> partitions = runForTotal(top);
        return Untyped.cast(Failures.whileMerging(() -> top.merge(partitions)));
    }

    /// Like [#takeSample(boolean, int, long)], with a random seed.
    public List<T> takeSample(boolean withReplacement, int count) {
        return takeSample(withReplacement, count, new SplittableRandom().nextLong());
    }

    /// `count` elements chosen uniformly, in random order. Without replacement it is all of them if there are fewer.
    public List<T> takeSample(boolean withReplacement, int count, long seed) {
        if (Require.notNegative("count", count) == 0) {
            return new ArrayList<>();
        }
        var random = new SplittableRandom(seed);
        List<Long> starts =
                NarrowPlans.starts(engine().run(Request.of(plan(), new Count()).asPreview()));
        PlanNode chosen = plan().then(new Sample(Sampler.At.random(starts, count, withReplacement, random)), false);
        List<T> sample = Collected.concatenate(engine().run(Request.of(chosen, Collect.ALL)), count);
        Collections.shuffle(sample, random);
        return sample;
    }

    /// Combines all the elements with `function`, which must be associative. If it is a field-wise sum, minimum,
    /// maximum or bit operation, it runs in vector lanes. Any other sees the elements in order.
    public T reduce(Function2<T, T, T> function) {
        var reduce = new Reduce(new CombineFunction("reduce", function));
        List<List<@Nullable Object>> partitions = runForTotal(reduce);
        return only(Failures.whileMerging(() -> reduce.merge(partitions)), "reduce");
    }

    /// The same as [#reduce]. In one JVM a tree would save nothing.
    public T treeReduce(Function2<T, T, T> function) {
        return reduce(function);
    }

    /// The same as [#reduce].
    public T treeReduce(Function2<T, T, T> function, int depth) {
        Require.positive("depth", depth);
        return reduce(function);
    }

    /// Like [#aggregate], with one function for both parts.
    public T fold(T zero, Function2<T, T, T> function) {
        return aggregate("fold", zero, function, function);
    }

    /// Folds each partition into a copy of `zero` with `add`, and then their totals, in order, into another copy with
    /// `merge`. Both may change and return their first argument.
    ///
    /// @throws IllegalArgumentException if `zero` is mutable and cannot be copied by serializing it
    public <U extends @Nullable Object> U aggregate(U zero, Function2<U, T, U> add, Function2<U, U, U> merge) {
        return aggregate("aggregate", zero, add, merge);
    }

    private <U extends @Nullable Object> U aggregate(
            String name, U zero, Function2<U, T, U> add, Function2<U, U, U> merge) {
        Supplier<@Nullable Object> zeros = Copies.of(zero);
        var combine = new CombineFunction(name, merge);
        List<@Nullable Object> totals = run(new Fold(zeros, FoldFunction.from(name, zero, add)));
        return Untyped.cast(Failures.<@Nullable Object>whileMerging(() -> {
            Object all = zeros.get();
            for (Object total : totals) {
                all = combine.next(all, total);
            }
            return all;
        }));
    }

    /// The same as [#aggregate]. In one JVM a tree would save nothing.
    public <U extends @Nullable Object> U treeAggregate(U zero, Function2<U, T, U> add, Function2<U, U, U> merge) {
        return aggregate("treeAggregate", zero, add, merge);
    }

    /// The same as [#aggregate].
    public <U extends @Nullable Object> U treeAggregate(
            U zero, Function2<U, T, U> add, Function2<U, U, U> merge, int depth) {
        Require.positive("depth", depth);
        return treeAggregate(zero, add, merge);
    }

    /// The same as [#aggregate].
    public <U extends @Nullable Object> U treeAggregate(
            U zero, Function2<U, T, U> add, Function2<U, U, U> merge, int depth, boolean finalAggregateOnExecutor) {
        return treeAggregate(zero, add, merge, depth);
    }

    /// How often each distinct element occurs.
    public Map<T, Long> countByValue() {
        PlanNode ones = plan().then(RowStep.Map.<T, Pair<T, Long>>of("countByValue", element -> Pair.of(element, 1L)));
        return new PairRdd<T, Long>(engine(), ones).reduceByKey(Long::sum).collectAsMap();
    }

    /// About how many distinct elements there are.
    ///
    /// @param relativeSD the estimate's relative standard deviation. Halving it takes four times the memory.
    public long countApproxDistinct(double relativeSD) {
        var total = new DistinctCounter(relativeSD);
        run(new CountDistinct(relativeSD)).forEach(total::merge);
        return total.estimate();
    }

    /// Calls `function` on each element, in the tasks. If a task is tried again, so are its calls.
    public void foreach(VoidFunction<T> function) {
        run(new CallOnEach(requireNonNull(function)));
    }

    /// Calls `function` on each partition, in the tasks.
    public void foreachPartition(VoidFunction<Iterator<T>> function) {
        requireNonNull(function);
        runJob(elements -> {
            function.call(elements);
            return true;
        });
    }

    /// What `function` gives for each partition. New actions are built on this.
    public <R extends @Nullable Object> List<R> runJob(Function<Iterator<T>, R> function) {
        return runJob(function, IntStream.range(0, plan().partitions()).boxed().toList());
    }

    /// What `function` gives for each of some partitions, in their order there.
    public <R extends @Nullable Object> List<R> runJob(Function<Iterator<T>, R> function, List<Integer> partitions) {
        return new ArrayList<>(engine().run(Request.of(plan(), new CallOnPartition<>(requireNonNull(function)))
                .on(partitions)));
    }

    /// [#count], on another thread. Cancelling the future stops the job.
    public Future<Long> countAsync() {
        return BackgroundJob.start(this::count);
    }

    /// [#collect], like [#countAsync].
    public Future<List<T>> collectAsync() {
        return BackgroundJob.start(this::collect);
    }

    /// [#take], like [#countAsync].
    public Future<List<T>> takeAsync(int count) {
        return BackgroundJob.start(() -> take(count));
    }

    /// [#foreach], like [#countAsync].
    public Future<@Nullable Void> foreachAsync(VoidFunction<T> function) {
        return BackgroundJob.start(Executors.<@Nullable Void>callable(() -> foreach(function), null));
    }

    /// [#foreachPartition], like [#countAsync].
    public Future<@Nullable Void> foreachPartitionAsync(VoidFunction<Iterator<T>> function) {
        return BackgroundJob.start(Executors.<@Nullable Void>callable(() -> foreachPartition(function), null));
    }

    /// Writes a new folder with a UTF-8 file for each partition, and in it a line for each element's `toString`. The
    /// folder appears when it is complete.
    public void saveAsTextFile(String path) {
        saveAsTextFile(path, SaveMode.ERROR_IF_EXISTS);
    }

    /// Like [#saveAsTextFile(String)], and can replace what is there.
    public void saveAsTextFile(String path, SaveMode mode) {
        Saves.text(engine().locate(path), mode == SaveMode.OVERWRITE, this::run);
    }

    /// Writes a new folder that [Sources#objectFile] reads. Elements that are not in columns must be `Serializable`,
    /// records or collections of such. The folder appears when it is complete.
    public void saveAsObjectFile(String path) {
        saveAsObjectFile(path, SaveMode.ERROR_IF_EXISTS);
    }

    /// Like [#saveAsObjectFile(String)], and can replace what is there.
    public void saveAsObjectFile(String path, SaveMode mode) {
        Saves.objects(engine().locate(path), mode == SaveMode.OVERWRITE, plan().partitions(), this::run);
    }
}
