package dev.colonnade.internal.scheduler;

import dev.colonnade.internal.block.BlockStore;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/// One try at a task, and what it may use of the place where it runs.
///
/// @param number counts from 0
public record Attempt(
        int partition,
        int number,
        MemoryBudget memory,
        BlockStore blocks,
        SharedResources shared,
        BooleanSupplier isCancelled) {
    /// Tasks call this between batches, so that a job ends soon after one of them fails.
    public void checkNotCancelled() {
        if (isCancelled.getAsBoolean()) {
            throw new CancellationException("The job was cancelled");
        }
    }
}
