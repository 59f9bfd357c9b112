package dev.colonnade.internal.cache;

import dev.colonnade.internal.block.Block;
import dev.colonnade.internal.block.Chunk;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Rows;
import org.jspecify.annotations.Nullable;

/// Reads a block that a [CacheWriter] wrote: as views of the chunks that are in memory, and a segment at a time of
/// those on disk. It borrows the block.
public final class CacheReader implements RowReader {
    private final Block block;
    private final int maxRows;
    private int chunk;
    private int segment;

    public CacheReader(Block block, int maxRows) {
        this.block = block;
        this.maxRows = maxRows;
    }

    /// A task with a GPU gets whole chunks, which are what stays resident there.
    static CacheReader of(Block block, Task task) {
        return new CacheReader(block, task.kernels().placement().hasDevice() ? Integer.MAX_VALUE : Batch.MAX_ROWS);
    }

    @Override
    public @Nullable Rows next() {
        if (chunk == block.chunks().size()) {
            return null;
        }
        Chunk current = block.chunks().get(chunk);
        int from = segment;
        segment = current.rows(from, current.segments()) <= maxRows && current.isInMemory()
                ? current.segments()
                : from + 1;
        try (Chunk.Piece piece = current.read(from, segment)) {
            if (segment == current.segments()) {
                chunk++;
                segment = 0;
            }
            return new Rows(current.shape(), piece.batch().slice(piece.from(), piece.to() - piece.from()));
        }
    }
}
