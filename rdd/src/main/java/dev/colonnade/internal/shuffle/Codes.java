package dev.colonnade.internal.shuffle;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.shape.Decoder;
import dev.colonnade.internal.shape.Rows;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/// Columns with an int for each row: a hash, a partition or a bucket.
public final class Codes {
    private Codes() {}

    public static FixedColumn of(int rows, IntUnaryOperator codeOfRow, MemoryBudget memory) {
        try (var codes = FixedColumn.allocate(DataType.INT, rows, memory)) {
            for (int row = 0; row < rows; row++) {
                OffHeap.putInt(codes.values() + 4L * row, codeOfRow.applyAsInt(row));
            }
            return codes.share();
        }
    }

    public static FixedColumn of(int[] codes, MemoryBudget memory) {
        var column = FixedColumn.allocate(DataType.INT, codes.length, memory);
        MemorySegment.copy(codes, 0, OffHeap.MEMORY, ValueLayout.JAVA_INT_UNALIGNED, column.values(), codes.length);
        return column;
    }

    static FixedColumn ofObjects(Rows keys, ToIntFunction<@Nullable Object> codeOfKey, MemoryBudget memory) {
        @Nullable Object[] objects = new Decoder().decode(keys);
        return of(objects.length, row -> codeOfKey.applyAsInt(objects[row]), memory);
    }

    static int get(FixedColumn codes, int row) {
        return OffHeap.getInt(codes.values() + 4L * row);
    }
}
