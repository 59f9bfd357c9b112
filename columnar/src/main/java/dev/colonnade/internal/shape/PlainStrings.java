package dev.colonnade.internal.shape;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.memory.OffHeap;
import org.jspecify.annotations.Nullable;

/// Decodes a column of strings. Most text is ASCII, and a block of such strings is checked and copied to the heap at
/// once, where each alone would cost another array and a native call.
final class PlainStrings {
    /// Small enough for the first-level cache, and for a rare accent to slow few strings down.
    private static final int BLOCK_BYTES = 2048;

    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private PlainStrings() {}

    /// The column's strings, and null for the rows that are `absent`.
    static @Nullable Object[] decode(StringColumn column, boolean @Nullable [] absent) {
        @Nullable Object[] strings = new Object[column.length()];
        byte[] block = new byte[BLOCK_BYTES];
        int row = 0;
        while (row < strings.length) {
            int end = blockEnd(column, row);
            int start = column.offset(row);
            boolean copied = copyIfAscii(column.address(row), column.offset(end) - start, block);
            for (; row < end; row++) {
                if (absent == null || !absent[row]) {
                    strings[row] = copied
                            ? new String(block, column.offset(row) - start, column.byteLength(row), ISO_8859_1)
                            : column.object(row);
                }
            }
        }
        return strings;
    }

    /// The row after the block that begins at `first`. A string that is too long for a block is one by itself.
    private static int blockEnd(StringColumn column, int first) {
        int start = column.offset(first);
        int end = first + 1;
        while (end < column.length() && column.offset(end + 1) - start <= BLOCK_BYTES) {
            end++;
        }
        return end;
    }

    private static boolean copyIfAscii(long address, int size, byte[] block) {
        if (size > block.length) {
            return false;
        }
        long seen = OffHeap.lastWord(address, size);
        for (int at = 0; at + Long.BYTES < size; at += Long.BYTES) {
            seen |= OffHeap.getLong(address + at);
        }
        OffHeap.copy(address, block, 0, size);
        return (seen & HIGH_BITS) == 0;
    }
}
