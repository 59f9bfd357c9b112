package dev.colonnade.internal.plan;

import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.shuffle.Pile;

/// One partition of one operator being computed. What is opened through it, or given to [#own], is closed with the
/// operator's elements, also if the operator throws.
public interface Computation {
    int partition();

    Task task();

    /// What the consumer needs of the elements. Columns that it does not need may be left unread.
    Demand demand();

    /// Any partition of an [Upstream.Direct]. It may be closed early.
    StepReader input(int input, int partition, Demand demand);

    /// The rows of any partition of an [Exchange], or of this partition of an [Upstream.Regrouped].
    Pile pile(int input, int partition);

    /// The partition of the same number.
    default Pile pile(int input) {
        return pile(input, partition());
    }

    <T extends Resource> T own(T resource);

    /// Closes an input now, and lets go of what it has on the heap.
    void closeEarly(StepReader input);

    /// The partition of the same number.
    default StepReader input(int input, Demand demand) {
        return input(input, partition(), demand);
    }

    default MemoryBudget memory() {
        return task().memory();
    }
}
