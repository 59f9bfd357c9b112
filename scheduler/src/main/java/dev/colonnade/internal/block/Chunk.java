package dev.colonnade.internal.block;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.spill.DamagedSpillException;
import dev.colonnade.internal.spill.SpillFile;
import dev.colonnade.internal.spill.Spilled;
import dev.colonnade.internal.thread.Borrowed;
import java.util.BitSet;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/// Rows of one shape, in memory or on disk, in segments that can be read by themselves. In a shuffle, a segment is a
/// bucket. Safe to share between threads.
public final class Chunk {
    private final @Nullable BlockId owner;
    private final Shape shape;
    private final int[] offsets;

    private final long heapBytes;
    private final MemoryBudget memory;
    private final Consumer<Chunk> whenClosed;
    private @Nullable Batch resident;
    private @Nullable Spilled spilled;

    /// Worked out when it is first asked for, since that visits every object, and the chunks of a cache seldom are.
    private volatile long @Nullable [] variableOffsets;

    /// Read without the lock, which is held for the whole of a write.
    private volatile long diskBytes;

    /// The rows of `batch`, which this owns, from `from` up to `to`.
    public record Piece(Batch batch, int from, int to) implements Resource {
        @Override
        public void close() {
            batch.close();
        }
    }

    /// Takes over the rows.
    Chunk(@Nullable BlockId owner, Rows rows, int[] offsets, MemoryBudget memory, Consumer<Chunk> whenClosed) {
        this.owner = owner;
        this.shape = rows.shape();
        this.offsets = offsets;

        this.heapBytes = Weights.onHeap(rows.batch());
        this.memory = memory;
        this.whenClosed = whenClosed;
        this.resident = rows.batch();
    }

    /// About what its objects weigh while it is in memory.
    long heapBytes() {
        return heapBytes;
    }

    @Nullable
    BlockId owner() {
        return owner;
    }

    public Shape shape() {
        return shape;
    }

    public int segments() {
        return offsets.length - 1;
    }

    public int rows(int fromSegment, int toSegment) {
        return offsets[toSegment] - offsets[fromSegment];
    }

    /// What the strings and objects in some segments weigh.
    public long variableBytes(int fromSegment, int toSegment) {
        long[] known = variableOffsets;
        long[] before = known != null ? known : weigh();
        return before[toSegment] - before[fromSegment];
    }

    private synchronized long[] weigh() {
        long[] before = variableOffsets;
        if (before == null) {
            variableOffsets = before = Weights.before(offsets, requireNonNull(resident));
        }
        return before;
    }

    public synchronized boolean isInMemory() {
        return resident != null;
    }

    /// Lends `action` the entries and the position of each dictionary column, if the rows are in memory. It must
    /// not allocate.
    public synchronized void forEachDictionary(ObjIntConsumer<StringColumn> action) {
        for (int column = 0; resident != null && column < resident.width(); column++) {
            if (resident.column(column) instanceof DictionaryColumn dictionary) {
                action.accept(dictionary.entries(), column);
            }
        }
    }

    /// A view of some columns of all the rows, or null if they are not in memory.
    public synchronized @Nullable Batch view(BitSet columns) {
        return resident == null ? null : resident.prune(columns);
    }

    /// @throws LostBlockException if they are on disk and damaged, or were freed early
    public Piece read(int fromSegment, int toSegment) {
        Spilled onDisk;
        synchronized (this) {
            if (resident != null) {
                return new Piece(resident.share(), offsets[fromSegment], offsets[toSegment]);
            }
            if (spilled == null) {
                throw new LostBlockException(
                        requireNonNull(owner), "A shuffle's rows were freed once they had been read");
            }
            onDisk = spilled.share();
        }
        // Reading allocates, which may evict, so it must not hold a lock.
        try (onDisk) {
            Borrowed.requireWorker();
            return new Piece(onDisk.read(fromSegment, toSegment, memory), 0, rows(fromSegment, toSegment));
        } catch (DamagedSpillException e) {
            throw new LostBlockException(owner, e);
        }
    }

    synchronized void moveTo(SpillFile file) {
        if (resident != null) {
            Borrowed.requireWorker();
            weigh();
            spilled = file.write(resident, offsets);
            diskBytes = spilled.bytes();
            resident.close();
            resident = null;
        }
    }

    long diskBytes() {
        return diskBytes;
    }

    /// Frees the rows of a stored block's chunk now, although the block is still leased. The block counts as lost.
    public void freeEarly(BlockCatalog blocks) {
        blocks.discard(requireNonNull(owner));
        close();
    }

    void close() {
        synchronized (this) {
            try (Batch _ = resident;
                    Spilled _ = spilled) {
                resident = null;
                spilled = null;
            }
        }
        whenClosed.accept(this);
    }
}
