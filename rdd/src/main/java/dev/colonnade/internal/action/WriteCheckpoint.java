package dev.colonnade.internal.action;

import dev.colonnade.internal.block.BlockId;
import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.block.BlockWriter;
import dev.colonnade.internal.cache.CacheWriter;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.Task;

/// Stores a partition of a [LocalCheckpoint].
public record WriteCheckpoint(BlockSet output) implements Action<BlockId> {
    @Override
    public BlockId run(StepReader elements, Task task) {
        BlockId id = output.block(task.attempt().partition());
        try (BlockWriter writer = task.blocks().write(id)) {
            CacheWriter.write(elements.rows(), writer, task.memory()).close();
        }
        return id;
    }
}
