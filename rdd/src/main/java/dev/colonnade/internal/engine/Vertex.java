package dev.colonnade.internal.engine;

import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.pipeline.Fusion;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.shuffle.Shuffler;
import java.io.Serializable;
import java.util.List;

/// An operator and the row steps after it. A stage is a list of these, which refer to each other by position, so that
/// it can be serialized without recursion.
record Vertex(Operator operator, List<Edge> inputs, Fusion steps) implements Serializable {
    /// An [Upstream], as a task sees it.
    sealed interface Edge extends Serializable {
        record Direct(int vertex) implements Edge {}

        record Regrouped(int vertex, Shuffler shuffler) implements Edge {}

        /// @param isUsedUp whether its runs are freed as they are read
        record Shuffled(BlockSet blocks, int mapTasks, Shuffler shuffler, boolean isUsedUp) implements Edge {}
    }
}
