package dev.colonnade.internal.engine;

import static java.util.stream.Collectors.joining;

import dev.colonnade.internal.block.BlockCatalog;
import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.cache.Cached;
import dev.colonnade.internal.graph.Walk;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.plan.Combination;
import dev.colonnade.internal.plan.Exchange;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.Settings;
import dev.colonnade.internal.scheduler.DagScheduler;
import dev.colonnade.internal.scheduler.Dependency;
import dev.colonnade.internal.scheduler.StageGraph;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Tuple;
import dev.colonnade.internal.shuffle.Routing;
import dev.colonnade.internal.shuffle.Shuffler;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Describes how a plan would run: its stages, and in each the vertices that would be computed now.
final class Explainer {
    private final DagScheduler scheduler;
    private final BlockCatalog blocks;
    private final StringBuilder text = new StringBuilder();
    private final StepExplainer steps;
    private final Map<BlockSet, Written> written = new HashMap<>();
    private int stages;
    private @Nullable Shape lastShape;

    private record Written(String where, @Nullable Shape shape) {}

    Explainer(Settings settings, DagScheduler scheduler, BlockCatalog blocks) {
        this.steps = new StepExplainer(new Backends(settings.backend()), this::line);
        this.scheduler = scheduler;
        this.blocks = blocks;
    }

    String explain(PlanNode plan) {
        for (Dependency.Shuffle shuffle : new StageGraph(plan, scheduler::isFullyCached, _ -> false).shuffles()) {
            var exchange = (Exchange) shuffle;
            Routing routing = exchange.shuffler().routing();
            Shape shape =
                    new StageText(exchange.parent()).write(exchange.shuffler().combination());
            line("shuffle " + routing.describe() + " into " + count(routing.partitions(), "partition"));
            written.put(exchange.output(), new Written("the shuffle of stage " + stages, shape));
        }
        lastShape = new StageText(plan).write(null);
        return text.toString();
    }

    /// The shape that the plan's elements are likely to have, if working through it shows that.
    Optional<Shape> likelyShape(PlanNode plan) {
        explain(plan);
        return Optional.ofNullable(lastShape);
    }

    private final class StageText {
        private final List<Vertex> vertices;
        private final Map<Integer, @Nullable Shape> shapes = new HashMap<>();
        private final Map<Integer, Integer> branches = new HashMap<>();

        StageText(PlanNode last) {
            vertices = new StagePlanner(_ -> false).plan(last);
            text.append("Stage " + ++stages + ", " + count(last.partitions(), "task") + "\n");
        }

        /// Returns the shape of what the stage gives, if it can be known.
        ///
        /// @param combination what the stage's last pairs are combined with, if anything
        @Nullable
        Shape write(@Nullable Combination combination) {
            int last = vertices.size() - 1;
            List<Integer> order = Walk.inputsFirst(last, this::computedInputs);
            Map<Integer, Shuffler> regroupers = new HashMap<>();
            for (int index = 0; index < order.size(); index++) {
                List<Integer> inputs = computedInputs(order.get(index));
                Vertex vertex = vertices.get(order.get(index));
                if (vertex.inputs().size() > 1
                        || (inputs.size() == 1 && !inputs.getFirst().equals(order.get(index - 1)))) {
                    inputs.forEach(input -> branches.putIfAbsent(input, branches.size() + 1));
                }
                vertex.inputs().forEach(edge -> {
                    if (edge instanceof Vertex.Edge.Regrouped(int input, Shuffler shuffler)) {
                        regroupers.put(input, shuffler);
                    }
                });
            }
            for (int position : order) {
                Shuffler regrouper = regroupers.get(position);
                write(position, regrouper != null ? regrouper.combination() : position == last ? combination : null);
                if (regrouper != null) {
                    line("no shuffle: the pairs are already partitioned by key");
                }
                if (branches.containsKey(position)) {
                    line("that is branch " + branches.get(position));
                }
            }
            return shapes.get(last);
        }

        private List<Integer> computedInputs(int position) {
            Vertex vertex = vertices.get(position);
            return isCompleteCache(vertex.operator())
                    ? List.of()
                    : vertex.inputs().stream()
                            .flatMap(edge -> switch (edge) {
                                case Vertex.Edge.Direct(int input) -> Stream.of(input);
                                case Vertex.Edge.Regrouped(int input, Shuffler _) -> Stream.of(input);
                                case Vertex.Edge.Shuffled _ -> Stream.<Integer>empty();
                            })
                            .toList();
        }

        private void write(int position, @Nullable Combination combination) {
            Vertex vertex = vertices.get(position);
            Operator operator = vertex.operator();
            Shape shape;
            if (operator instanceof Cached cached && isCompleteCache(cached)) {
                shape = blocks.shape(cached.set()).orElse(null);
                line(operator.describe() + columnsRead(shape, vertex));
            } else {
                List<Written> inputs = vertex.inputs().stream().map(this::input).toList();
                shape = operator.shape(
                        inputs.stream().<@Nullable Shape>map(Written::shape).toList());
                if (operator instanceof Cached) {
                    line("cache every column");
                }
                String names = inputs.stream().map(Written::where).collect(joining(" and "));
                line((operator.describe() + " " + names).strip() + columnsRead(shape, vertex));
            }
            shapes.put(position, steps.explain(shape, vertex.steps(), combination));
        }

        private Written input(Vertex.Edge edge) {
            return switch (edge) {
                case Vertex.Edge.Direct(int input) -> branch(input, "");
                case Vertex.Edge.Regrouped(int input, Shuffler _) -> branch(input, "the partition");
                // The shuffle is unknown if a cache was dropped while this was being written.
                case Vertex.Edge.Shuffled shuffled ->
                    written.getOrDefault(shuffled.blocks(), new Written("a shuffle", null));
            };
        }

        private Written branch(int input, String ifJustAbove) {
            return new Written(
                    branches.containsKey(input) ? "branch " + branches.get(input) : ifJustAbove, shapes.get(input));
        }
    }

    private boolean isCompleteCache(Operator operator) {
        return operator instanceof Cached(BlockSet set, int partitions) && scheduler.isComplete(set, partitions);
    }

    private static String columnsRead(@Nullable Shape input, Vertex vertex) {
        // A table's files say for themselves what is read.
        boolean isTable = input != null && input.javaClass() == Tuple.class;
        if (!(input instanceof Shape.Struct)
                || (isTable && vertex.inputs().isEmpty())
                || !(vertex.inputs().isEmpty() || vertex.operator() instanceof Cached)) {
            return "";
        }
        List<String> names = ColumnNames.of(input);
        BitSet read = vertex.steps().columnsRead(input, Demand.COLUMNS);
        String list = read.isEmpty() || isTable
                ? ""
                : read.stream().mapToObj(names::get).collect(joining(", ", " (", ")"));
        return ": " + read.cardinality() + " of " + count(names.size(), "column") + list;
    }

    private static String count(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    private void line(String line) {
        text.append("  ").append(line).append('\n');
    }
}
