package dev.colonnade.internal.shuffle;

import dev.colonnade.internal.block.Block;
import dev.colonnade.internal.block.BlockWriter;
import dev.colonnade.internal.kernels.partition.HashFilter;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.Combination;
import dev.colonnade.internal.plan.FoldFunction;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Rows;
import java.io.Serializable;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The writing side of a shuffle.
///
/// @param combination what the values of each key are combined with first, if anything
public record Shuffler(Routing routing, @Nullable Combination combination) implements Serializable {
    public Block write(StepReader elements, BlockWriter block, Task task) {
        if (combination == null) {
            try (RowReader rows = elements.rows()) {
                return write(rows, elements.wantedKeys(), block, task);
            }
        }
        try (var scope = new Scope()) {
            ShuffleWriter writer = writer(block, task, scope);
            new MapSide(combination, rows -> writePairs(rows, writer, task), writer::keepCodedKeys, task)
                    .combine(elements);
            return writer.finish();
        }
    }

    private Block write(RowReader rows, Optional<HashFilter> wanted, BlockWriter block, Task task) {
        try (var scope = new Scope()) {
            ShuffleWriter writer = writer(block, task, scope);
            writer.keepCodedKeys();
            wanted.ifPresent(writer::keepOnly);
            rows.forEach(hasKeys() ? pairs -> writePairs(pairs, writer, task) : writer::write);
            return writer.finish();
        }
    }

    private ShuffleWriter writer(BlockWriter block, Task task, Scope scope) {
        return scope.add(new ShuffleWriter(routing.buckets(), routing.router(task, scope), block, task));
    }

    private static void writePairs(Rows rows, ShuffleWriter writer, Task task) {
        try (Rows pairs = Pairs.plain(rows, task.memory())) {
            writer.write(pairs);
        }
    }

    /// Sorts elements into the buckets of one partition, in a block of the task's own.
    ///
    /// @param scope takes the block
    public Pile regroup(StepReader elements, Scope scope, Task task) {
        return inOwnBlock(block -> write(elements, block, task), scope, task);
    }

    /// Likewise for rows that are not to be combined.
    public Pile regroup(RowReader rows, Scope scope, Task task) {
        return inOwnBlock(block -> write(rows, Optional.empty(), block, task), scope, task);
    }

    private Pile inOwnBlock(Function<BlockWriter, Block> write, Scope scope, Task task) {
        try (BlockWriter writer = task.blocks().scratch()) {
            Block block = scope.add(write.apply(writer));
            return Pile.of(block.chunks(), 0, routing.first(1), new Pile.Ownership.Private(), scope, task.memory());
        }
    }

    /// Whether any map task may bring any row. Not to a fold, whose zero counts once for each task.
    public boolean ignoresPlacement() {
        return hasKeys() && !(combination instanceof FoldFunction);
    }

    /// Whether the rows pass as they are, and each partition is one bucket, so that it reads one run after the other.
    public boolean isReadRunByRun() {
        return combination == null && routing.buckets().count() == routing.partitions();
    }

    public boolean hasKeys() {
        return !(routing instanceof Routing.InTurn);
    }
}
