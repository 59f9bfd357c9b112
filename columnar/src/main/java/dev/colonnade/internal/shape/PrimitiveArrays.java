package dev.colonnade.internal.shape;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.SequenceColumn;
import dev.colonnade.internal.memory.Bitmaps;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;

/// Moves values between primitive arrays and columns, in bulk.
final class PrimitiveArrays {
    private PrimitiveArrays() {}

    /// A column of the array's first `count` values, which must be as wide as those of `type`.
    static FixedColumn toColumn(DataType type, Object array, int count, MemoryBudget memory) {
        var column = FixedColumn.allocate(type, count, memory);
        if (array instanceof boolean[] flags) {
            pack(flags, count, column.values());
        } else {
            MemorySegment.copy(array, 0, OffHeap.MEMORY, layout(type), column.values(), count);
        }
        return column;
    }

    /// All the values of a column of a primitive type, whatever their validity.
    static Object toArray(Column column) {
        int count = column.length();
        if (column instanceof SequenceColumn sequence) {
            long[] values = new long[count];
            for (int row = 0; row < count; row++) {
                values[row] = sequence.start() + row;
            }
            return values;
        }
        long values = ((FixedColumn) column).values();
        if (column.type() == DataType.BOOLEAN) {
            return unpack(values, count);
        }
        ValueLayout layout = layout(column.type());
        Object array = Array.newInstance(layout.carrier(), count);
        MemorySegment.copy(OffHeap.MEMORY, layout, values, array, 0, count);
        return array;
    }

    private static void pack(boolean[] flags, int count, long bitmap) {
        for (int first = 0; first < count; first += Long.SIZE) {
            long word = 0;
            for (int row = first, end = Math.min(count, first + Long.SIZE); row < end; row++) {
                word |= (flags[row] ? 1L : 0L) << row;
            }
            OffHeap.putLong(bitmap + first / Byte.SIZE, word);
        }
    }

    static boolean[] unpack(long bitmap, int count) {
        boolean[] flags = new boolean[count];
        for (int first = 0; first < count; first += Long.SIZE) {
            long word = Bitmaps.word(bitmap, first, count);
            for (int row = first, end = Math.min(count, first + Long.SIZE); row < end; row++) {
                flags[row] = (word >>> row & 1) != 0;
            }
        }
        return flags;
    }

    private static ValueLayout layout(DataType type) {
        return switch (type) {
            case BYTE -> ValueLayout.JAVA_BYTE;
            case SHORT -> ValueLayout.JAVA_SHORT_UNALIGNED;
            case CHAR -> ValueLayout.JAVA_CHAR_UNALIGNED;
            case INT, DATE -> ValueLayout.JAVA_INT_UNALIGNED;
            case LONG, TIMESTAMP, TIMESTAMP_NANOS -> ValueLayout.JAVA_LONG_UNALIGNED;
            case FLOAT -> ValueLayout.JAVA_FLOAT_UNALIGNED;
            case DOUBLE -> ValueLayout.JAVA_DOUBLE_UNALIGNED;
            case BOOLEAN, STRING, OBJECT -> throw new IllegalArgumentException(type + " values have no address");
        };
    }
}
