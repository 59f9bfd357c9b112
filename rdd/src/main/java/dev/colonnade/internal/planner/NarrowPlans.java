package dev.colonnade.internal.planner;

import dev.colonnade.internal.operator.Cartesian;
import dev.colonnade.internal.operator.Concat;
import dev.colonnade.internal.operator.ReadShuffle;
import dev.colonnade.internal.plan.Exchange;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.Upstream;
import dev.colonnade.internal.shuffle.Partitioning;
import dev.colonnade.internal.shuffle.Routing;
import dev.colonnade.internal.shuffle.Shuffler;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// The plans that combine or regroup partitions without looking at keys.
public final class NarrowPlans {
    private NarrowPlans() {}

    public static PlanNode union(List<PlanNode> datasets) {
        List<PlanNode> inputs = datasets.stream()
                .flatMap(dataset -> isPlainUnion(dataset) ? dataset.parents().stream() : Stream.of(dataset))
                .filter(dataset -> dataset.partitions() > 0)
                .toList();
        List<Upstream.Direct> edges = inputs.stream().map(Upstream.Direct::new).toList();
        Partitioning shared = datasets.stream()
                .filter(dataset -> dataset.partitions() > 0)
                .map(PlanNode::partitioning)
                .reduce((left, right) -> left.equals(right) ? left : Optional.empty())
                .flatMap(partitioning -> partitioning)
                .orElse(null);
        if (shared != null) {
            return PlanNode.of(new Concat.AlignedUnion(edges.size()), edges, shared.partitions(), shared);
        }
        List<Integer> starts = new ArrayList<>();
        int partitions = 0;
        for (PlanNode input : inputs) {
            starts.add(partitions);
            partitions = Math.addExact(partitions, input.partitions());
        }
        return PlanNode.of(new Concat.Union(starts), edges, partitions, null);
    }

    /// A union that is grown in a loop stays one level deep.
    private static boolean isPlainUnion(PlanNode dataset) {
        return dataset.origin() instanceof PlanNode.Origin.Compute(Concat.Union _, var _)
                && dataset.cache().isEmpty()
                && dataset.checkpoint() == PlanNode.Checkpoint.NONE;
    }

    public static PlanNode coalesce(PlanNode dataset, int partitions) {
        return partitionsOf(dataset, 0, dataset.partitions(), Math.min(partitions, dataset.partitions()));
    }

    /// The partitions from `from` up to `to`, in `groups` consecutive groups.
    public static PlanNode partitionsOf(PlanNode dataset, int from, int to, int groups) {
        return PlanNode.of(new Concat.Coalesce(from, to, groups), List.of(new Upstream.Direct(dataset)), groups, null);
    }

    public static PlanNode repartition(PlanNode dataset, int partitions) {
        var exchange = new Exchange(dataset, new Shuffler(new Routing.InTurn(partitions), null));
        return PlanNode.of(new ReadShuffle(), List.of(exchange), partitions, null);
    }

    public static PlanNode cartesian(PlanNode left, PlanNode right) {
        return PlanNode.of(
                new Cartesian(right.partitions()),
                List.of(new Upstream.Direct(left), new Upstream.Direct(right)),
                Math.multiplyExact(left.partitions(), right.partitions()),
                null);
    }

    /// An operator that takes the partitions of the same number from both.
    public static PlanNode sideBySide(Operator operator, PlanNode left, PlanNode right) {
        if (left.partitions() != right.partitions()) {
            throw new IllegalArgumentException(
                    "Only datasets with the same number of partitions can be zipped, but these have "
                            + left.partitions() + " and " + right.partitions());
        }
        return PlanNode.of(
                operator, List.of(new Upstream.Direct(left), new Upstream.Direct(right)), left.partitions(), null);
    }

    /// The position of each partition's first element in the whole dataset, followed by the number of elements.
    public static List<Long> starts(List<Long> counts) {
        List<Long> starts = new ArrayList<>(List.of(0L));
        counts.forEach(count -> starts.add(starts.getLast() + count));
        return starts;
    }
}
