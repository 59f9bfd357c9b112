package dev.colonnade.internal.engine;

import dev.colonnade.internal.block.Block;
import dev.colonnade.internal.block.BlockId;
import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.block.Chunk;
import dev.colonnade.internal.block.LostBlockException;
import dev.colonnade.internal.cache.Cached;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shuffle.Pile;
import dev.colonnade.internal.shuffle.Routing;
import dev.colonnade.internal.shuffle.UsedRuns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/// One partition of a vertex being computed.
record VertexRun(List<Vertex> vertices, Vertex vertex, int partition, Demand demand, Task task, Scope scope)
        implements Computation {
    private static final String SPOILED =
            "A function that combines values gave back an object that is not Serializable, and "
                    + "may have changed it, so the job cannot read that shuffle twice. Make the class Serializable, or cache() the result.";

    static StepReader open(List<Vertex> vertices, int position, int partition, Demand demand, Task task) {
        Vertex vertex = vertices.get(position);
        try (var guard = new Scope()) {
            var run = new VertexRun(
                    vertices, vertex, partition, demand.before(vertex.steps()), task, guard.add(new Scope()));
            Elements elements = run.own(vertex.operator().open(run));
            if (elements instanceof RowReader batches
                    && (vertex.inputs().isEmpty() || vertex.operator() instanceof Cached)) {
                elements = batches.borrowed().peek(rows -> task.countRead(rows.batch()));
            }
            return guard.handOver(new StepReader(elements, run.scope(), vertex.steps(), demand, task));
        }
    }

    @Override
    public <T extends Resource> T own(T resource) {
        return scope.add(resource);
    }

    @Override
    public StepReader input(int input, int inputPartition, Demand inputDemand) {
        var edge = (Vertex.Edge.Direct) vertex.inputs().get(input);
        return own(open(vertices, edge.vertex(), inputPartition, inputDemand, task));
    }

    @Override
    public void closeEarly(StepReader input) {
        scope.closeEarly(input);
    }

    @Override
    public Pile pile(int input, int inputPartition) {
        return switch (vertex.inputs().get(input)) {
            case Vertex.Edge.Regrouped edge -> regroup(edge);
            case Vertex.Edge.Shuffled edge -> fetch(edge, inputPartition);
            case Vertex.Edge.Direct _ -> throw new IllegalArgumentException("A direct input is in no buckets");
        };
    }

    private Pile regroup(Vertex.Edge.Regrouped edge) {
        try (StepReader elements = open(vertices, edge.vertex(), partition, Demand.COLUMNS, task)) {
            return edge.shuffler().regroup(elements, scope, task);
        }
    }

    private Pile fetch(Vertex.Edge.Shuffled edge, int wanted) {
        Routing routing = edge.shuffler().routing();
        int buckets = routing.first(wanted + 1) - routing.first(wanted);
        return task.blocks()
                .fetch(edge.blocks(), wanted, scope)
                .map(copies -> Pile.of(copies, 0, buckets, new Pile.Ownership.Private(), scope, memory()))
                .orElseGet(() -> lease(edge, wanted));
    }

    private Pile lease(Vertex.Edge.Shuffled edge, int wanted) {
        List<Block> blocks = new ArrayList<>();
        for (BlockId id : edge.blocks().blocks(edge.mapTasks())) {
            blocks.add(own(task.blocks()
                    .lease(id)
                    .orElseThrow(() -> new LostBlockException(id, "A shuffle's block is missing"))));
        }
        Routing routing = edge.shuffler().routing();

        List<Chunk> chunks = new ArrayList<>();
        blocks.forEach(block -> chunks.addAll(block.chunks()));
        var ownership = new Pile.Ownership.Shared(
                edge.shuffler().hasKeys(),
                watchObjects(edge.blocks(), blocks, wanted),
                edge.isUsedUp() ? usingUp(edge, chunks, wanted) : _ -> {});
        return Pile.of(chunks, routing.first(wanted), routing.first(wanted + 1), ownership, scope, memory());
    }

    /// Returns what to do with each run once this partition, which is one bucket, has read its rows there.
    private Consumer<Chunk> usingUp(Vertex.Edge.Shuffled edge, List<Chunk> runs, int wanted) {
        UsedRuns used = task.oncePerStage(
                edge.blocks(),
                UsedRuns.class,
                () -> new UsedRuns(edge.shuffler().routing().partitions()));
        used.start(wanted);
        Consumer<Chunk> finish = run -> used.finish(run, task.blocks());
        runs.stream().filter(run -> run.rows(wanted, wanted + 1) == 0).forEach(finish);
        return finish;
    }

    /// Returns what to run once the objects in the blocks may have been changed.
    private Runnable watchObjects(BlockSet set, List<Block> blocks, int wanted) {
        Map<BlockId, Block.Reading> readings = new HashMap<>();
        List<BlockId> spoiled = new ArrayList<>();
        for (int mapTask = 0; mapTask < blocks.size(); mapTask++) {
            BlockId id = set.block(mapTask);
            if (blocks.get(mapTask).hasObjects()) {
                blocks.get(mapTask)
                        .startReading(wanted)
                        .ifPresentOrElse(reading -> readings.put(id, own(reading)), () -> spoiled.add(id));
            }
        }
        requireNone(spoiled);
        return () -> {
            readings.forEach((id, reading) -> {
                if (!reading.spoil()) {
                    spoiled.add(id);
                }
            });
            requireNone(spoiled);
        };
    }

    private void requireNone(List<BlockId> spoiled) {
        if (!spoiled.isEmpty()) {
            spoiled.forEach(task.blocks()::discard);
            throw new LostBlockException(spoiled.getFirst(), SPOILED);
        }
    }
}
