package dev.colonnade.internal.block;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.spill.DamagedSpillException;
import dev.colonnade.internal.spill.SpillFile;
import dev.colonnade.internal.spill.Spilled;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/// Rows of one shape, in memory or on disk, in segments that can be read by themselves. In a shuffle, a segment is a
/// bucket. Safe to share between threads.
public final class Chunk {
    private final @Nullable BlockId owner;
    private final Shape shape;
    private final int[] offsets;
    private final long @Nullable [] textOffsets;
    private final MemoryBudget memory;
    private final Consumer<Chunk> whenClosed;
    private @Nullable Batch resident;
    private @Nullable Spilled spilled;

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
        this.textOffsets = shape.columnTypes().contains(DataType.STRING) ? measureText(rows.batch(), offsets) : null;
        this.memory = memory;
        this.whenClosed = whenClosed;
        this.resident = rows.batch();
    }

    private static long[] measureText(Batch batch, int[] offsets) {
        long[] text = new long[offsets.length];
        for (int segment = 1; segment < offsets.length; segment++) {
            text[segment] = text[segment - 1] + batch.textBytes(offsets[segment - 1], offsets[segment]);
        }
        return text;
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

    public long textBytes(int fromSegment, int toSegment) {
        return textOffsets == null ? 0 : textOffsets[toSegment] - textOffsets[fromSegment];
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

    /// @throws LostBlockException if they are on disk, and damaged
    public Piece read(int fromSegment, int toSegment) {
        Spilled onDisk;
        synchronized (this) {
            if (resident != null) {
                return new Piece(resident.share(), offsets[fromSegment], offsets[toSegment]);
            }
            onDisk = requireNonNull(spilled).share();
        }
        // Reading allocates, which may evict, so it must not hold a lock.
        try (onDisk) {
            return new Piece(onDisk.read(fromSegment, toSegment, memory), 0, rows(fromSegment, toSegment));
        } catch (DamagedSpillException e) {
            throw new LostBlockException(owner, e);
        }
    }

    synchronized void moveTo(SpillFile file) {
        if (resident != null) {
            spilled = file.write(resident, offsets);
            resident.close();
            resident = null;
        }
    }

    synchronized long diskBytes() {
        return spilled == null ? 0 : spilled.bytes();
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
