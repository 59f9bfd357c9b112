package dev.colonnade.internal.kernels.sort;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.memory.OffHeap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Strings, in the order of `String.compareTo`. A word holds eight of their bytes.
///
/// That is the order of the bytes too, except among the characters from U+D000 up, because UTF-16 puts surrogates in
/// their midst. A word therefore stops at the first of those characters, and treats them all alike.
final class StringKey extends KeyColumn {
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;
    private static final long LOW_BITS = 0x0101_0101_0101_0101L;

    /// The first byte of U+D000.
    private static final long UNORDERED = 0xED;

    private final @Nullable DictionaryColumn dictionary;
    private final StringColumn strings;

    /// Up to here, memory can be read a word at a time.
    private final long end;

    StringKey(Column column, SortKey key) {
        super(column, key);
        dictionary = column instanceof DictionaryColumn coded ? coded : null;
        strings = dictionary != null ? dictionary.entries() : (StringColumn) column;
        end = strings.address(strings.length());
    }

    private int entry(int row) {
        return dictionary != null ? dictionary.code(row) : row;
    }

    @Override
    int sharedBytes() {
        return column.mayHaveNulls()
                ? 0
                : sharedBytes(IntStream.range(0, column.length()).toArray(), 0, column.length(), 0);
    }

    /// How many leading bytes `rows` from `from` up to `to` share, given that it is at least `known`.
    int sharedBytes(int[] rows, int from, int to, int known) {
        int first = entry(rows[from]);
        long pattern = strings.address(first);
        int shared = strings.byteLength(first);
        for (int index = from + 1; index < to && shared > known; index++) {
            int entry = entry(rows[index]);
            shared =
                    mismatch(strings.address(entry), this, pattern, known, Math.min(shared, strings.byteLength(entry)));
        }
        return shared;
    }

    /// Whether none of the rows is longer than `bytes`.
    boolean endAt(int[] rows, int from, int to, int bytes) {
        for (int index = from; index < to; index++) {
            if (strings.byteLength(entry(rows[index])) > bytes) {
                return false;
            }
        }
        return true;
    }

    /// Like [FixedKey#gather], for rows that share their first `skipped` bytes.
    void gather(int[] rows, int from, int to, int skipped, long[] words) {
        for (int index = from; index < to; index++) {
            int entry = entry(rows[index]);
            words[index] = word(strings.address(entry) + skipped, strings.byteLength(entry) - skipped);
        }
        orient(words, from, to);
    }

    @Override
    void ascendingWords(int first, int count, KeyColumn sample, int sharedBytes, long[] words) {
        var other = (StringKey) sample;
        long prefix = sharedBytes == 0 ? 0 : other.strings.address(other.entry(0));
        for (int index = 0; index < count; index++) {
            int entry = entry(first + index);
            long address = strings.address(entry);
            int length = strings.byteLength(entry);
            if (sharedBytes == 0 || mismatch(address, other, prefix, 0, Math.min(length, sharedBytes)) == sharedBytes) {
                words[index] = word(address + sharedBytes, length - sharedBytes);
            } else {
                words[index] = compareValues(first + index, other, 0) < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
            }
        }
    }

    private long word(long address, int length) {
        // Half the distance twice, because a shift by 64 does nothing and a branch on the length is unpredictable.
        int half = Math.min(length, Long.BYTES) * Byte.SIZE / 2;
        long word = Long.reverseBytes(OffHeap.getLong(address, end)) & ~(-1L >>> half >>> half);
        long unordered = ((word & ~HIGH_BITS) + (0x100 - UNORDERED) * LOW_BITS) & word & HIGH_BITS;
        if (unordered != 0) {
            int before = Long.numberOfLeadingZeros(unordered);
            word = (word & ~(-1L >>> before)) | (UNORDERED << (Long.SIZE - Byte.SIZE - before));
        }
        return word ^ Long.MIN_VALUE;
    }

    /// The first position from `from` at which two strings differ, or else `to`.
    private int mismatch(long address, StringKey other, long otherAddress, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long difference = OffHeap.getLong(address + at, end) ^ OffHeap.getLong(otherAddress + at, other.end);
            if (difference != 0) {
                return Math.min(to, at + Long.numberOfTrailingZeros(difference) / Byte.SIZE);
            }
        }
        return to;
    }

    @Override
    int compareValues(int row, KeyColumn otherColumn, int otherRow) {
        var other = (StringKey) otherColumn;
        int entry = entry(row);
        int otherEntry = other.entry(otherRow);
        long address = strings.address(entry);
        long otherAddress = other.strings.address(otherEntry);
        int length = strings.byteLength(entry);
        int otherLength = other.strings.byteLength(otherEntry);

        int at = mismatch(address, other, otherAddress, 0, Math.min(length, otherLength));
        if (at == length || at == otherLength) {
            return Integer.compare(length, otherLength);
        }
        int left = Byte.toUnsignedInt(OffHeap.getByte(address + at));
        int right = Byte.toUnsignedInt(OffHeap.getByte(otherAddress + at));
        return Math.min(left, right) >= UNORDERED
                ? strings.object(entry).compareTo(other.strings.object(otherEntry))
                : Integer.compare(left, right);
    }
}
