package dev.colonnade.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.cache.Cached;
import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.graph.Walk;
import dev.colonnade.internal.pipeline.Fusion;
import dev.colonnade.internal.plan.Exchange;
import dev.colonnade.internal.plan.Kept;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.plan.Upstream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.function.Predicate;

/// Flattens what one stage computes into vertices, and remembers the caches and shuffles that it has come across.
final class StagePlanner {
    private final Map<BlockSet, Kept> kept = new HashMap<>();
    private final Map<BlockSet, Exchange> exchanges = new HashMap<>();
    private final Predicate<Exchange> mayUseUp;

    /// A node's elements: from its cache if it has one, unless they are wanted in order to fill that.
    private record Wanted(PlanNode node, boolean fillsCache) {}

    private record Draft(Operator operator, List<Upstream> inputs, boolean isCache, List<RowStep> steps) {
        Wanted wanted(Upstream input) {
            return new Wanted(input.parent(), isCache);
        }

        List<Wanted> inSameStage() {
            return Lists.map(Lists.filter(inputs, input -> !(input instanceof Exchange)), this::wanted);
        }
    }

    /// @param mayUseUp whether a shuffle that fills a cache is to be freed as it is read
    StagePlanner(Predicate<Exchange> mayUseUp) {
        this.mayUseUp = mayUseUp;
    }

    /// Each vertex comes after its inputs, and the last gives the node's elements.
    List<Vertex> plan(PlanNode last) {
        Map<Wanted, Draft> drafts = new HashMap<>();
        Map<Wanted, Integer> positions = new HashMap<>();
        List<Vertex> vertices = new ArrayList<>();
        for (Wanted wanted : Walk.inputsFirst(
                new Wanted(last, false),
                next -> drafts.computeIfAbsent(next, this::draft).inSameStage())) {
            Draft draft = requireNonNull(drafts.get(wanted));
            List<Vertex.Edge> edges = Lists.map(
                    draft.inputs(),
                    input ->
                            edge(input, wanted.fillsCache(), () -> requireNonNull(positions.get(draft.wanted(input)))));
            positions.put(wanted, vertices.size());
            vertices.add(
                    new Vertex(draft.operator(), edges, new Fusion(draft.steps().reversed())));
        }
        return vertices;
    }

    /// Goes back through row steps to the nearest operator or cache.
    private Draft draft(Wanted wanted) {
        List<RowStep> steps = new ArrayList<>();
        for (PlanNode node = wanted.node(); ; ) {
            Kept cache =
                    wanted.fillsCache() && steps.isEmpty() ? null : node.cache().orElse(null);
            if (cache != null) {
                kept.put(cache.set(), cache);
                return new Draft(
                        new Cached(cache.set(), node.partitions()), List.of(new Upstream.Direct(node)), true, steps);
            }
            switch (node.origin()) {
                case PlanNode.Origin.Compute(Operator operator, List<Upstream> inputs) -> {
                    return new Draft(operator, inputs, false, steps);
                }
                case PlanNode.Origin.Apply(PlanNode parent, RowStep step) -> {
                    steps.add(step);
                    node = parent;
                }
            }
        }
    }

    private Vertex.Edge edge(Upstream input, boolean fillsCache, IntSupplier vertex) {
        return switch (input) {
            case Upstream.Direct _ -> new Vertex.Edge.Direct(vertex.getAsInt());
            case Upstream.Regrouped regrouped -> new Vertex.Edge.Regrouped(vertex.getAsInt(), regrouped.shuffler());
            case Exchange exchange -> {
                remember(exchange);
                yield new Vertex.Edge.Shuffled(
                        exchange.output(),
                        exchange.parent().partitions(),
                        exchange.shuffler(),
                        fillsCache && mayUseUp.test(exchange));
            }
        };
    }

    void remember(Exchange exchange) {
        exchanges.put(exchange.output(), exchange);
        kept.put(exchange.output(), exchange.kept());
    }

    Kept kept(BlockSet set) {
        return requireNonNull(kept.get(set));
    }

    Optional<Exchange> exchange(BlockSet set) {
        return Optional.ofNullable(exchanges.get(set));
    }
}
