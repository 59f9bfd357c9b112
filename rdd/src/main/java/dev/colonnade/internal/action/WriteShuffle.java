package dev.colonnade.internal.action;

import dev.colonnade.internal.block.Block;
import dev.colonnade.internal.block.BlockId;
import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.block.Chunk;
import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shuffle.Shuffler;

/// Stores a map task's block.
public record WriteShuffle(BlockSet output, Shuffler shuffler) implements Action<BlockId>, SelfContained {
    @Override
    public BlockId run(StepReader elements, Task task) {
        BlockId id = output.block(task.attempt().partition());
        try (Block block = task.store(id, writer -> shuffler.write(elements, writer, task))) {
            for (Chunk run : block.chunks()) {
                int rows = run.rows(0, run.segments());
                task.countShuffled(
                        rows,
                        run.variableBytes(0, run.segments())
                                + Lists.sum(run.shape().columnTypes(), type -> type.bytes(rows)));
            }
        }
        return id;
    }
}
