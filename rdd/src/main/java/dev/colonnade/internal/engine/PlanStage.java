package dev.colonnade.internal.engine;

import dev.colonnade.Backend;
import dev.colonnade.internal.action.Action;
import dev.colonnade.internal.block.BlockStore;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.plan.Settings;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.scheduler.Attempt;
import dev.colonnade.internal.scheduler.Stage;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// Vertices and an action: all that a task needs, with no link back to the plan or the context.
final class PlanStage<R extends @Nullable Object> implements Stage<Outcome<R>> {
    private final int number;
    private final int partitions;
    private final List<Vertex> vertices;
    private final Action<? extends R> action;
    private final Settings settings;
    private final transient Map<Object, Object> memo = new ConcurrentHashMap<>();

    PlanStage(int number, int partitions, List<Vertex> vertices, Action<? extends R> action, Settings settings) {
        this.number = number;
        this.partitions = partitions;
        this.vertices = vertices;
        this.action = action;
        this.settings = settings;
    }

    private Object readResolve() {
        return new PlanStage<R>(number, partitions, vertices, action, settings);
    }

    int partitions() {
        return partitions;
    }

    List<Vertex> vertices() {
        return vertices;
    }

    Action<?> action() {
        return action;
    }

    @Override
    public boolean isSlight(BlockStore blocks) {
        return action instanceof SelfContained
                && settings.backend() != Backend.CUDA
                && SlightWork.covers(vertices, blocks);
    }

    @Override
    public Outcome<R> run(Attempt attempt) {
        var task = new Task(attempt, settings, memo);
        try {
            return task.run(() -> {
                try (StepReader elements =
                        VertexRun.open(vertices, vertices.size() - 1, attempt.partition(), action.demand(), task)) {
                    return new Outcome<R>(
                            action.run(elements, task),
                            task.trace(number),
                            task.tallies().all());
                }
            });
        } catch (RuntimeException | Error e) {
            task.discardStored();
            throw e;
        }
    }
}
