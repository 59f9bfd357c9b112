package dev.colonnade.internal.engine;

import dev.colonnade.internal.graph.Walk;
import dev.colonnade.internal.operator.KeyFilter;
import dev.colonnade.internal.pipeline.Fusion;
import dev.colonnade.internal.plan.Exchange;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.plan.Source;
import dev.colonnade.internal.plan.Upstream;
import dev.colonnade.internal.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// Leaves the larger side of a dataset's join where it is, if nothing can tell.
///
/// A join promises that equal keys share a partition. That promise is void if its results go on through compiled steps
/// alone, which have no state and cannot ask for their partition, into another shuffle or a total. The sides must come
/// through compiled steps too, since they are then computed for every job, and not read from a shuffle that lasts.
///
/// This is decided when a job starts, because any dataset can be cached until then.
///
/// @param shapeOf tells the likely shape of a dataset's elements
record InPlaceJoins(Function<PlanNode, Optional<Shape>> shapeOf) {
    private record Typed(PlanNode node, Shape shape) {}

    /// Row steps, and the node before them. None of the nodes that they make is stored.
    private record Chain(PlanNode base, List<RowStep> steps) {
        static Chain upTo(PlanNode last) {
            List<RowStep> steps = new ArrayList<>();
            PlanNode node = last;
            while (!isStored(node) && node.origin() instanceof PlanNode.Origin.Apply(PlanNode parent, RowStep step)) {
                steps.add(step);
                node = parent;
            }
            return new Chain(node, steps.reversed());
        }

        Optional<PlanNode.InPlace> join() {
            return base.inPlace().filter(_ -> !isStored(base));
        }
    }

    void settleShuffles(PlanNode plan) {
        Walk.inputsFirst(plan, node -> {
            for (Upstream input : node.origin().inputs()) {
                if (input instanceof Exchange exchange) {
                    exchange.settle(this::standIn, this::repeatsUnseen);
                }
            }
            return node.parents();
        });
    }

    /// The same elements in any partitions, or else the node itself.
    PlanNode standIn(PlanNode last) {
        Chain chain = Chain.upTo(last);
        return joinInPlace(chain)
                .flatMap(joined -> compiled(joined, chain.steps()))
                .map(Typed::node)
                .orElse(last);
    }

    /// Whether the elements come from a source or a store, through compiled steps alone.
    private boolean repeatsUnseen(PlanNode last) {
        Chain chain = Chain.upTo(
                last.origin() instanceof PlanNode.Origin.Compute(KeyFilter _, var inputs)
                        ? inputs.getFirst().parent()
                        : last);
        return (isStored(chain.base()) || chain.base().origin().inputs().isEmpty())
                && repeatable(chain.base())
                        .flatMap(base -> compiled(base, chain.steps()))
                        .isPresent();
    }

    private Optional<Typed> joinInPlace(Chain chain) {
        return chain.join()
                .flatMap(join -> side(join.left())
                        .flatMap(left -> side(join.right()).flatMap(right -> joined(join, left, right))));
    }

    private static Optional<Typed> joined(PlanNode.InPlace join, Typed left, Typed right) {
        PlanNode node = join.join().apply(left.node(), right.node());
        Operator operator = ((PlanNode.Origin.Compute) node.origin()).operator();
        return Optional.ofNullable(operator.shape(List.of(left.shape(), right.shape())))
                .map(shape -> new Typed(node, shape));
    }

    private Optional<Typed> side(PlanNode last) {
        Chain chain = Chain.upTo(last);
        return joinInPlace(chain).or(() -> repeatable(chain.base())).flatMap(base -> compiled(base, chain.steps()));
    }

    private Optional<Typed> repeatable(PlanNode node) {
        List<Upstream> inputs = node.origin().inputs();
        boolean runsNoUserCode = isStored(node)
                || node.origin() instanceof PlanNode.Origin.Compute(Source _, var _)
                || (!inputs.isEmpty() && inputs.stream().allMatch(Exchange.class::isInstance));
        return runsNoUserCode ? shapeOf.apply(node).map(shape -> new Typed(node, shape)) : Optional.empty();
    }

    private static Optional<Typed> compiled(Typed base, List<RowStep> steps) {
        var fusion = new Fusion(steps);
        Shape shape = base.shape();
        for (int step = 0; step < steps.size(); ) {
            Fusion.Segment segment = fusion.from(step, shape);
            if (segment.fallback() != null) {
                return Optional.empty();
            }
            step = segment.end();
            shape = segment.program().result().shape();
        }
        PlanNode node = base.node();
        for (RowStep step : steps) {
            node = node.then(step, false);
        }
        return Optional.of(new Typed(node, shape));
    }

    private static boolean isStored(PlanNode node) {
        return node.cache().isPresent() || node.checkpoint() != PlanNode.Checkpoint.NONE;
    }
}
