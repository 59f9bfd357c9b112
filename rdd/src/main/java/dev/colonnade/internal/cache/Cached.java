package dev.colonnade.internal.cache;

import dev.colonnade.internal.block.Block;
import dev.colonnade.internal.block.BlockId;
import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Keeps each partition of its input in a block, and reads it from there for as long as it lasts.
public record Cached(BlockSet set, int partitions) implements Operator, SelfContained {
    @Override
    public Elements open(Computation computation) {
        Task task = computation.task();
        BlockId id = set.block(computation.partition());
        Block block = task.blocks()
                .lease(id)
                .orElseGet(() -> task.store(id, writer -> {
                    try (StepReader elements = computation.input(0, Demand.COLUMNS)) {
                        return CacheWriter.write(elements.rows(), writer, task.memory());
                    }
                }));
        return CacheReader.of(computation.own(block), computation.demand());
    }

    @Override
    public @Nullable Shape shape(List<@Nullable Shape> inputs) {
        return inputs.getFirst();
    }

    @Override
    public String describe() {
        return "read the cache";
    }
}
