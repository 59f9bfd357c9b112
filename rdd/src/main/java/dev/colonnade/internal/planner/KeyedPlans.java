package dev.colonnade.internal.planner;

import static java.util.Objects.requireNonNull;

import dev.colonnade.Pair;
import dev.colonnade.function.Function;
import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.lift.EngineCode;
import dev.colonnade.internal.operator.Aggregate;
import dev.colonnade.internal.operator.CoGroup;
import dev.colonnade.internal.operator.JoinKind;
import dev.colonnade.internal.operator.ReadShuffle;
import dev.colonnade.internal.operator.Sort;
import dev.colonnade.internal.plan.Combination;
import dev.colonnade.internal.plan.CombineFunction;
import dev.colonnade.internal.plan.Exchange;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.plan.Upstream;
import dev.colonnade.internal.shuffle.Partitioning;
import dev.colonnade.internal.shuffle.Routing;
import dev.colonnade.internal.shuffle.Shuffler;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The plans that bring equal keys together. An input that is partitioned as the result will be is not shuffled.
@EngineCode
public final class KeyedPlans {
    /// The value of a pair whose key is all that matters. It takes no column.
    record Nothing() implements Serializable {}

    private KeyedPlans() {}

    /// Spark's choice: the inputs' largest partitioner, unless that has a tenth or less of the partitions of some
    /// input.
    public static Partitioning defaultFor(List<PlanNode> inputs) {
        int most = Collections.max(Lists.map(inputs, PlanNode::partitions));
        List<Partitioning> fitting = new ArrayList<>();
        inputs.forEach(input -> input.partitioning()
                .filter(own -> 10L * own.partitions() > most)
                .ifPresent(fitting::add));
        return fitting.isEmpty()
                ? new Partitioning.ByHash(most)
                : Collections.max(fitting, Comparator.comparingInt(Partitioning::partitions));
    }

    static Upstream bring(PlanNode pairs, Partitioning target, int bucketsEach, @Nullable Combination first) {
        return isIn(target, pairs)
                ? new Upstream.Regrouped(
                        pairs, new Shuffler(new Routing.ByKey(new Partitioning.ByHash(1), bucketsEach), first))
                : new Exchange(pairs, new Shuffler(new Routing.ByKey(target, bucketsEach), first));
    }

    static boolean isIn(Partitioning target, PlanNode pairs) {
        return pairs.partitioning().equals(Optional.of(target));
    }

    private static PlanNode byHash(
            Operator operator, List<PlanNode> inputs, Partitioning target, @Nullable Combination first) {
        double inTables = 0;
        for (PlanNode input : inputs) {
            inTables += input.roughRows();
        }
        int bucketsEach = Routing.ByKey.bucketsEach(inTables, Math.max(1, target.partitions()));

        List<Upstream> brought = Lists.map(inputs, input -> bring(input, target, bucketsEach, first));
        return PlanNode.of(operator, brought, target.partitions(), target);
    }

    public static PlanNode partitionBy(PlanNode pairs, Partitioning target) {
        return isIn(target, pairs)
                ? pairs
                : PlanNode.of(new ReadShuffle(), List.of(bring(pairs, target, 1, null)), target.partitions(), target);
    }

    public static PlanNode sortWithin(PlanNode pairs, Partitioning target, Sort sort) {
        Upstream input = target instanceof Partitioning.ByRange ranges
                        && ranges.ranges().ordering().equals(sort.ordering())
                        && !isIn(target, pairs)
                ? new Exchange(pairs, new Shuffler(new Routing.InOrder(ranges), null))
                : bring(pairs, target, 1, null);
        return PlanNode.of(sort, List.of(input), target.partitions(), target);
    }

    /// @param first combines each input partition's values, before `merge` combines the results
    public static PlanNode combine(PlanNode pairs, Combination first, CombineFunction merge, Partitioning target) {
        return byHash(new Aggregate(merge.onOwnValues()), List.of(pairs), target, first);
    }

    public static PlanNode combine(
            PlanNode pairs, Combination.Builtin first, Combination.Builtin merge, Partitioning target) {
        return byHash(new Aggregate(merge), List.of(pairs), target, first);
    }

    /// An operator that takes a pile in buckets by hash.
    public static PlanNode gather(Operator operator, PlanNode pairs, Partitioning target) {
        return byHash(operator, List.of(pairs), target, null);
    }

    /// The pairs that were brought to the operator of [#gather], read once more.
    public static PlanNode inputOf(PlanNode gathered) {
        return PlanNode.of(
                new ReadShuffle(),
                gathered.origin().inputs(),
                gathered.partitions(),
                gathered.partitioning().orElseThrow());
    }

    public static PlanNode cogroup(List<PlanNode> inputs, Partitioning target) {
        return byHash(new CoGroup(inputs.size()), inputs, target, null);
    }

    /// Equal pairs have equal keys, so a partitioner has brought them together already, and stays.
    public static PlanNode distinct(PlanNode elements, int partitions) {
        return elements.partitioning()
                .filter(own -> own.partitions() == partitions)
                .map(own -> distinctKeys(asKeys(elements, true), own).then(keysStep(), true))
                .orElseGet(() -> keys(distinctKeys(asKeys(elements, false), new Partitioning.ByHash(partitions))));
    }

    public static PlanNode intersection(PlanNode left, PlanNode right, Partitioning target) {
        return keys(JoinPlans.shuffled(
                JoinKind.SEMI,
                distinctKeys(asKeys(left, false), target),
                distinctKeys(asKeys(right, false), target),
                target));
    }

    /// If `target` is the left pairs' own partitioning, it goes on placing their keys, and not whole pairs.
    public static PlanNode subtract(PlanNode left, PlanNode right, Partitioning target) {
        boolean inPlace = isIn(target, left);
        PlanNode other = inPlace ? partitionBy(right, target) : right;
        return keys(JoinPlans.shuffled(JoinKind.ANTI, asKeys(left, inPlace), asKeys(other, inPlace), target));
    }

    private static PlanNode distinctKeys(PlanNode pairs, Partitioning target) {
        var keepFirst = new CombineFunction("distinct", (first, _) -> first);
        return combine(pairs, keepFirst, keepFirst, target);
    }

    /// @param inPlace whether the elements' partitioning is to count as that of the new keys, which spares a shuffle
    private static PlanNode asKeys(PlanNode elements, boolean inPlace) {
        return elements.then(
                RowStep.Map.<@Nullable Object, Object>of("take as key", element -> Pair.of(element, new Nothing())),
                inPlace);
    }

    static PlanNode withoutValues(PlanNode pairs) {
        return pairs.then(new RowStep.MapValues(_ -> new Nothing()));
    }

    public static PlanNode keys(PlanNode pairs) {
        return pairs.then(keysStep());
    }

    private static RowStep keysStep() {
        return RowStep.Map.<Pair<?, ?>, @Nullable Object>of("keys", Pair::key);
    }

    public static PlanNode values(PlanNode pairs) {
        return pairs.then(RowStep.Map.<Pair<?, ?>, @Nullable Object>of("values", Pair::value));
    }

    public static <T extends @Nullable Object> PlanNode keyBy(String name, PlanNode elements, Function<T, ?> key) {
        requireNonNull(key);
        return elements.then(RowStep.Map.<T, Object>of(name, element -> Pair.of(key.call(element), element)));
    }
}
