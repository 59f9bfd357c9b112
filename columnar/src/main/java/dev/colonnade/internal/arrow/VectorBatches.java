package dev.colonnade.internal.arrow;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.FieldVector;
import org.jspecify.annotations.Nullable;

/// Cuts Arrow arrays of any length into batches. It borrows the arrays.
public final class VectorBatches implements BatchReader {
    private final List<@Nullable ArrayReader> arrays;
    private final int rows;
    private final MemoryBudget memory;
    private int from;

    /// @param arrays null for each column that is to be unread
    /// @throws IllegalArgumentException unless each has so many rows
    public VectorBatches(List<@Nullable ArrayReader> arrays, int rows, MemoryBudget memory) {
        this.arrays = arrays;
        this.rows = rows;
        this.memory = memory;
        for (ArrayReader array : arrays) {
            if (array != null) {
                array.data().requireLength(rows);
            }
        }
    }

    /// Batches that share nothing with the vectors, which must have no dictionaries.
    public static VectorBatches copying(List<@Nullable FieldVector> vectors, int rows, MemoryBudget memory) {
        List<@Nullable ArrayReader> arrays = new ArrayList<>();
        for (FieldVector vector : vectors) {
            arrays.add(vector == null ? null : ArrayReader.copying(vector, null, memory));
        }
        return new VectorBatches(arrays, rows, memory);
    }

    /// @throws IllegalArgumentException if an array is damaged
    @Override
    public @Nullable Batch next() {
        int first = from;
        int count = rowsThatFit();
        from += count;
        return count <= 0
                ? null
                : Batch.generate(count, arrays.size(), index -> {
                    ArrayReader array = arrays.get(index);
                    return array == null ? Column.UNREAD : array.read(first, count);
                });
    }

    /// A multiple of 8 unless it is all that is left, so that each batch starts on a byte of the bitmaps.
    private int rowsThatFit() {
        int count = Math.min(Batch.MAX_ROWS, rows - from);
        while (count > Byte.SIZE && variableBytes(count) > memory.batchBytes()) {
            count = Integer.highestOneBit(count - 1);
        }
        return count;
    }

    private long variableBytes(int count) {
        long bytes = 0;
        for (ArrayReader array : arrays) {
            bytes += array == null ? 0 : array.variableBytes(from, count);
        }
        return bytes;
    }

    @Override
    public void close() {}
}
