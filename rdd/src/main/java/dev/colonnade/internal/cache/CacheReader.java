package dev.colonnade.internal.cache;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.block.Block;
import dev.colonnade.internal.block.Chunk;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.shape.Rows;
import java.util.BitSet;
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

    /// Whole chunks are what stays resident on a GPU, and let a filter collect the few rows that it keeps from many.
    static RowReader of(Block block, Demand demand) {
        var chunks = new CacheReader(block, Integer.MAX_VALUE);
        return () -> chunks.next(demand);
    }

    private @Nullable Rows next(Demand demand) {
        if (chunk == block.chunks().size()) {
            return null;
        }
        Chunk current = block.chunks().get(chunk);
        BitSet columns = demand.of(current.shape());
        Batch whole = segment == 0 ? current.view(columns) : null;
        if (whole != null) {
            chunk++;
            return new Rows(current.shape(), whole);
        }
        try (Rows part = requireNonNull(next())) {
            return new Rows(part.shape(), part.batch().prune(columns));
        }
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
