package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;

/// Ints that are stored in 1, 2 or 4 bytes each, as a dictionary's codes are.
///
/// A loop that keeps the width in a local variable pays nothing for the choice, since HotSpot compiles a copy of it for
/// each width.
public final class NarrowInts {
    private NarrowInts() {}

    /// The narrowest type that holds the numbers from 0 to `max`.
    static DataType typeFor(long max) {
        return max <= Byte.MAX_VALUE ? DataType.BYTE : max <= Short.MAX_VALUE ? DataType.SHORT : DataType.INT;
    }

    /// A row of the values that start at `values`.
    public static int get(long values, int width, int row) {
        if (width == Integer.BYTES) {
            return OffHeap.getInt(values + 4L * row);
        }
        return width == Short.BYTES ? OffHeap.getShort(values + 2L * row) : OffHeap.getByte(values + row);
    }

    static void put(long values, int width, int row, int value) {
        if (width == Integer.BYTES) {
            OffHeap.putInt(values + 4L * row, value);
        } else if (width == Short.BYTES) {
            OffHeap.putShort(values + 2L * row, (short) value);
        } else {
            OffHeap.putByte(values + row, (byte) value);
        }
    }

    /// The same values and nulls in an `INT` column, for a reader that knows no other.
    public static FixedColumn widened(FixedColumn ints, MemoryBudget memory) {
        if (ints.type() == DataType.INT) {
            return ints.share();
        }
        try (var wide = new NarrowIntsBuilder(DataType.INT, ints.length(), memory)) {
            wide.append(ints, 0, ints.length());
            FixedColumn built = wide.build();
            ints.range().ifPresent(built::assumeRange);
            return built;
        }
    }
}
