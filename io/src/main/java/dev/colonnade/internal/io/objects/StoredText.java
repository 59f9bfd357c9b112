package dev.colonnade.internal.io.objects;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.column.Utf8;
import dev.colonnade.internal.io.Words;
import dev.colonnade.internal.memory.OffHeap;
import java.util.Arrays;

/// Checks that a file's strings are encoded as [Utf8] would have done it, since kernels compare them as bytes.
final class StoredText {
    private static final long HIGH_BITS = Words.repeat(0x80);

    private StoredText() {}

    static void check(Column column) {
        StringColumn text = column instanceof DictionaryColumn coded ? coded.entries() : (StringColumn) column;
        if (isAscii(text.address(0), text.address(text.length()))) {
            return;
        }
        for (int row = 0; row < text.length(); row++) {
            if (!isAscii(text.address(row), text.address(row + 1))) {
                byte[] bytes = OffHeap.toArray(text.address(row), text.byteLength(row));
                if (!Arrays.equals(bytes, Utf8.encode(Utf8.decode(bytes)))) {
                    throw FrameException.malformed("a string is not valid UTF-8", null);
                }
            }
        }
    }

    private static boolean isAscii(long from, long to) {
        long all = 0;
        long at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            all |= OffHeap.getLong(at);
        }
        for (; at < to; at++) {
            all |= OffHeap.getByte(at);
        }
        return (all & HIGH_BITS) == 0;
    }
}
