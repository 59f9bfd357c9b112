package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.OffHeap;

/// The two loops that pick plain strings by position: one sizes the result, and one fills it.
final class TextGather {
    /// A string up to this long is copied as four words, whatever its length, which spares a branch that is hard to
    /// predict. The next string overwrites the surplus.
    private static final int SHORT_TEXT = 4 * Long.BYTES;

    private TextGather() {}

    /// Writes to `target` the offset at which each string will end, if the first begins at `start`. Returns the last.
    static long ends(StringColumn source, int[] rows, int count, long start, long target) {
        long offsets = source.offsets();
        long end = start;
        for (int index = 0; index < count; index++) {
            long offset = offsets + 4L * rows[index];
            end += OffHeap.getInt(offset + 4) - OffHeap.getInt(offset);
            OffHeap.putInt(target + 4L * index, (int) end);
        }
        return end;
    }

    /// Lays the strings end to end from `target`, where they reach to `targetEnd`.
    static void copy(StringColumn source, int[] rows, int count, long target, long targetEnd) {
        long offsets = source.offsets();
        long data = source.data();
        long lastWideRead = source.address(source.length()) - SHORT_TEXT;
        long lastWideWrite = targetEnd - SHORT_TEXT;
        long next = target;
        for (int index = 0; index < count; index++) {
            long offset = offsets + 4L * rows[index];
            int start = OffHeap.getInt(offset);
            int bytes = OffHeap.getInt(offset + 4) - start;
            if (bytes <= SHORT_TEXT && data + start <= lastWideRead && next <= lastWideWrite) {
                copyFourWords(data + start, next);
            } else {
                OffHeap.copy(data + start, next, bytes);
            }
            next += bytes;
        }
    }

    private static void copyFourWords(long from, long to) {
        long first = OffHeap.getLong(from);
        long second = OffHeap.getLong(from + 8);
        long third = OffHeap.getLong(from + 16);
        long fourth = OffHeap.getLong(from + 24);
        OffHeap.putLong(to, first);
        OffHeap.putLong(to + 8, second);
        OffHeap.putLong(to + 16, third);
        OffHeap.putLong(to + 24, fourth);
    }
}
