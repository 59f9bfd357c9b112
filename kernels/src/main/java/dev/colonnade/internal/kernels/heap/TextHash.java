package dev.colonnade.internal.kernels.heap;

import dev.colonnade.internal.column.Utf8;
import dev.colonnade.internal.memory.OffHeap;

/// The `hashCode` of a string, from its bytes. ASCII is taken eight bytes at a time.
final class TextHash {
    private static final int MULTIPLIER = 31;
    private static final int SQUARED = MULTIPLIER * MULTIPLIER;
    private static final int TO_THE_FOURTH = SQUARED * SQUARED;
    private static final long EVEN_BYTES = 0x00FF_00FF_00FF_00FFL;
    private static final long EVEN_SHORTS = 0x0000_FFFF_0000_FFFFL;
    private static final long NOT_ASCII = 0x8080_8080_8080_8080L;

    private TextHash() {}

    /// The first word takes the odd bytes, behind zeros, which leave a hash as it is.
    static int of(long string, int bytes, long readableEnd) {
        if (bytes == 0) {
            return 0;
        }
        int padding = -bytes & (Long.BYTES - 1);
        long seen = OffHeap.getLong(string, readableEnd) << (Byte.SIZE * padding);
        int hash = ofWord(seen);
        for (long at = string + Long.BYTES - padding; at < string + bytes; at += Long.BYTES) {
            long word = OffHeap.getLong(at);
            seen |= word;
            hash = hash * TO_THE_FOURTH * TO_THE_FOURTH + ofWord(word);
        }
        return (seen & NOT_ASCII) == 0
                ? hash
                : Utf8.decode(OffHeap.toArray(string, bytes)).hashCode();
    }

    /// Neighbours are combined side by side: four pairs, and then two fours.
    private static int ofWord(long chars) {
        long pairs = (chars & EVEN_BYTES) * MULTIPLIER + ((chars >>> Byte.SIZE) & EVEN_BYTES);
        long fours = (pairs & EVEN_SHORTS) * SQUARED + ((pairs >>> Short.SIZE) & EVEN_SHORTS);
        return (int) fours * TO_THE_FOURTH + (int) (fours >>> Integer.SIZE);
    }
}
