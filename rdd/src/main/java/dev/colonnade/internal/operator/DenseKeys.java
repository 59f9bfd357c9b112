package dev.colonnade.internal.operator;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.Range;
import dev.colonnade.internal.memory.OffHeap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Finds a join's keys in an array, if they are integers in a small range, as identifiers often are.
final class DenseKeys {
    private static final int MAX_RANGE = 1 << 19;

    /// Clearing more slots than this for each key costs more than hashing saves.
    private static final int MAX_SLOTS_PER_KEY = 16;

    /// The id of each value from `min`, and after those one for all the values outside.
    private int[] idOfValue = {};

    private long min;

    /// Zero if the keys are not dense.
    private int size;

    void build(Batch keys, int[] idOfRow) {
        FixedColumn column = integers(keys);
        Range range = column == null ? null : column.range().orElse(null);
        size = 0;
        if (column == null
                || range == null
                || range.size() > Math.min(MAX_RANGE, MAX_SLOTS_PER_KEY * (long) keys.rows())) {
            return;
        }
        min = range.min();
        size = (int) range.size();
        idOfValue = idOfValue.length > size ? idOfValue : new int[size + 1];
        Arrays.fill(idOfValue, 0, size + 1, JoinTable.SKIP);
        for (int row = 0; row < keys.rows(); row++) {
            idOfValue[(int) (column.bits(row) - min)] = idOfRow[row];
        }
    }

    /// Returns false, having done nothing, if the keys have to be hashed.
    boolean find(Batch keys, int[] ids) {
        FixedColumn column = size == 0 ? null : integers(keys);
        if (column == null) {
            return false;
        }
        long values = column.values();
        if (column.type().width() == Integer.BYTES) {
            for (int row = 0; row < keys.rows(); row++) {
                ids[row] = idOf(OffHeap.getInt(values + 4L * row));
            }
        } else {
            for (int row = 0; row < keys.rows(); row++) {
                ids[row] = idOf(OffHeap.getLong(values + 8L * row));
            }
        }
        return true;
    }

    /// Without a branch, since hits and misses come in any order.
    private int idOf(long value) {
        long offset = value - min;
        long outside = (offset | (size - 1 - offset)) >> (Long.SIZE - 1);
        return idOfValue[(int) (offset ^ ((offset ^ size) & outside))];
    }

    private static @Nullable FixedColumn integers(Batch keys) {
        return keys.width() == 1
                        && keys.column(0) instanceof FixedColumn column
                        && !column.mayHaveNulls()
                        && (column.type() == DataType.INT || column.type() == DataType.LONG)
                ? column
                : null;
    }
}
