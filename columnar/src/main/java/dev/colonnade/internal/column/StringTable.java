package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Resource;
import java.util.stream.IntStream;

/// Distinct strings in order of arrival.
///
/// Each has a key of two words in the hash table. Those of a short string are its bytes and its length, so it is found
/// without a loop over its bytes or a look at the text. Those of a long one are its hash and its length.
final class StringTable implements Resource {
    private static final int EXPECTED_STRINGS = 64;
    private static final int MAX_SHORT = 2 * Long.BYTES - 1;
    private static final int ABSENT = -1;
    private static final int UNSETTLED = -2;
    private static final int BLOCK = 256;

    /// For each length, which bits of a short string's two words are its own.
    private static final long[] LOW_MASKS = masks(0);

    private static final long[] HIGH_MASKS = masks(Long.BYTES);

    private final StringColumnBuilder text;
    private final HashChains chains;

    /// The keys of a block of strings, and their numbers where those are known.
    private final long[] lows = new long[BLOCK];

    private final long[] highs = new long[BLOCK];
    private final int[] numbers = new int[BLOCK];

    StringTable(MemoryBudget memory) {
        text = new StringColumnBuilder(EXPECTED_STRINGS, memory);
        chains = new HashChains(2, memory);
    }

    private static long[] masks(int skipped) {
        return IntStream.rangeClosed(0, MAX_SHORT)
                .map(length -> Math.max(0, length - skipped))
                .mapToLong(bytes -> bytes >= Long.BYTES ? -1 : (1L << (Byte.SIZE * bytes)) - 1)
                .toArray();
    }

    int size() {
        return text.length();
    }

    int bytes() {
        return text.size();
    }

    /// The bytes of the strings, their offsets and the hash table.
    long footprint() {
        return bytes() + 4L * size() + chains.bytes();
    }

    void reserve(int count) {
        chains.reserve(count);
    }

    /// Writes each row's number as an int at `target`. A new string is added if `inserts`, and otherwise gets -1.
    ///
    /// A block goes through several short loops, in which no branch depends on the table and cache misses overlap.
    void number(StringColumn strings, boolean inserts, long target) {
        int leastFinal = inserts ? 0 : ABSENT;
        for (int first = 0; first < strings.length(); first += BLOCK) {
            int count = Math.min(BLOCK, strings.length() - first);
            chains.reserve(inserts ? size() + count : 0);
            makeKeys(strings, first, count);
            tryFirstEntries(count);
            for (int index = 0; index < count; index++) {
                int row = first + index;
                int number = numbers[index] >= leastFinal
                        ? numbers[index]
                        : search(index, strings.address(row), strings.byteLength(row), inserts);
                OffHeap.putInt(target + 4L * row, number);
            }
        }
    }

    /// Likewise for one string.
    int number(long address, int length, boolean inserts) {
        chains.reserve(size() + 1);
        makeKey(0, address, length, address + length);
        return search(0, address, length, inserts);
    }

    private void makeKeys(StringColumn strings, int first, int count) {
        long end = strings.address(strings.length());
        for (int index = 0; index < count; index++) {
            makeKey(index, strings.address(first + index), strings.byteLength(first + index), end);
        }
    }

    /// @param end up to which memory can be read
    private void makeKey(int index, long address, int length, long end) {
        if (length > MAX_SHORT) {
            lows[index] = hashOfLong(address, length);
            highs[index] = -length;
        } else {
            lows[index] = OffHeap.getLong(address, end) & LOW_MASKS[length];
            highs[index] = (OffHeap.getLong(address + Long.BYTES, end) & HIGH_MASKS[length]) | ((long) length << 56);
        }
    }

    /// Settles the short strings that head their chains, or whose chains have no other entry to try.
    private void tryFirstEntries(int count) {
        for (int index = 0; index < count; index++) {
            numbers[index] = chains.first(hash(lows[index], highs[index]));
        }
        for (int index = 0; index < count; index++) {
            int entry = numbers[index];
            int mismatch = HashChains.mismatch(difference(entry, lows[index], highs[index]));
            int unsettled = ((-chains.next(entry) & mismatch) >> 31) | (int) (highs[index] >> 63);
            numbers[index] = (((entry - 1) | mismatch) & ~unsettled) | (UNSETTLED & unsettled);
        }
    }

    private int search(int index, long address, int length, boolean inserts) {
        long low = lows[index];
        long high = highs[index];
        int hash = hash(low, high);
        for (int entry = chains.first(hash); entry != HashChains.NONE; entry = chains.next(entry)) {
            if (difference(entry, low, high) == 0 && (length <= MAX_SHORT || text.holds(entry - 1, address, length))) {
                return entry - 1;
            }
        }
        if (!inserts) {
            return ABSENT;
        }
        text.append(address, length);
        long key = chains.key(chains.add(hash));
        OffHeap.putLong(key, low);
        OffHeap.putLong(key + Long.BYTES, high);
        return size() - 1;
    }

    private long difference(int entry, long low, long high) {
        long key = chains.key(entry);
        return (OffHeap.getLong(key) ^ low) | (OffHeap.getLong(key + Long.BYTES) ^ high);
    }

    private static int hash(long low, long high) {
        return HashChains.finish(HashChains.mix(HashChains.mix(0, low), high));
    }

    private static long hashOfLong(long address, int length) {
        long hash = 0;
        for (int at = 0; at + Long.BYTES < length; at += Long.BYTES) {
            hash = HashChains.mix(hash, OffHeap.getLong(address + at));
        }
        return HashChains.mix(hash, OffHeap.lastWord(address, length));
    }

    /// Hands over the strings, and leaves the table empty.
    StringColumn drain() {
        StringColumn strings = text.build();
        chains.close();
        return strings;
    }

    @Override
    public void close() {
        text.close();
        chains.close();
    }
}
