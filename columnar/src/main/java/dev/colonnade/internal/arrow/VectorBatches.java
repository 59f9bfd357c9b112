package dev.colonnade.internal.arrow;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.List;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.jspecify.annotations.Nullable;

/// Copies vectors of any length into batches. It borrows the vectors, which must have no dictionaries.
public final class VectorBatches implements BatchReader {
    private static final DictionaryProvider NO_DICTIONARIES = new DictionaryProvider.MapDictionaryProvider();

    private final List<@Nullable FieldVector> vectors;
    private final int rows;
    private final MemoryBudget memory;
    private int from;

    /// @param vectors null for each column that is to be unread
    /// @throws IllegalArgumentException unless each has so many rows
    public VectorBatches(List<@Nullable FieldVector> vectors, int rows, MemoryBudget memory) {
        this.vectors = vectors;
        this.rows = rows;
        this.memory = memory;
        for (FieldVector vector : vectors) {
            if (vector != null) {
                new VectorReader(vector, memory).requireLength(rows);
            }
        }
    }

    /// @throws IllegalArgumentException if a vector is damaged
    @Override
    public @Nullable Batch next() {
        int first = from;
        int count = rowsThatFit();
        from += count;
        return count <= 0
                ? null
                : Batch.generate(count, vectors.size(), index -> {
                    FieldVector vector = vectors.get(index);
                    return vector == null
                            ? Column.UNREAD
                            : new VectorReader(vector, first, count, memory).read(NO_DICTIONARIES);
                });
    }

    /// A multiple of 8 unless it is all that is left, so that each batch starts on a byte of the bitmaps.
    private int rowsThatFit() {
        int count = Math.min(Batch.MAX_ROWS, rows - from);
        while (count > Byte.SIZE && textBytes(count) > memory.batchBytes()) {
            count = Integer.highestOneBit(count - 1);
        }
        return count;
    }

    private long textBytes(int count) {
        long bytes = 0;
        for (FieldVector vector : vectors) {
            if (vector instanceof VarCharVector) {
                bytes += new VectorReader(vector, from, count, memory).textBytes();
            }
        }
        return bytes;
    }

    @Override
    public void close() {}
}
