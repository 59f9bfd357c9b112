package dev.colonnade.internal.action;

import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.Task;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Consumes one partition, and gives that partition's share of a result.
public interface Action<R extends @Nullable Object> extends Rounds<R>, Serializable {
    default Demand demand() {
        return Demand.COLUMNS;
    }

    R run(StepReader elements, Task task);

    /// By itself, an action takes every partition in one round.
    @Override
    default long partitionsAfter(List<R> results) {
        return Long.MAX_VALUE;
    }

    @Override
    default Action<R> actionAfter(List<R> results) {
        return this;
    }
}
