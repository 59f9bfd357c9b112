package dev.colonnade.internal.spark.executor;

import dev.colonnade.internal.block.BlockId;
import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.shape.Shape;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/// What a task tells the driver.
///
/// @param result that of the stage, as [Bytes]
/// @param held the blocks that the task has used, which its executor now has
/// @param absent those that it has not been able to keep
/// @param shapes of the sets that it has written to
@SuppressWarnings("ArrayRecordComponent")
public record Report(
        int partition,
        byte[] result,
        Usage usage,
        List<BlockId> held,
        List<BlockId> absent,
        Map<BlockSet, Shape> shapes)
        implements Serializable {}
