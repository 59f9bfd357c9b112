package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.Buffer;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Resource;
import org.jspecify.annotations.Nullable;

/// The slots of a linear-probing table whose entries are kept elsewhere, numbered in order of arrival.
///
/// A slot holds an entry's hash in its high half and its number plus one in its low half. So an empty slot is zero,
/// most mismatches never touch the entry, and growing needs no entry at all.
public final class HashSlots implements Resource {
    private static final int MIN_SLOTS = 256;
    private static final int MAX_SLOTS = 1 << 30;

    /// 2^64 divided by the golden ratio.
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final MemoryBudget memory;
    private @Nullable Buffer buffer;
    private long slots;
    private int mask = -1;

    public HashSlots(MemoryBudget memory) {
        this.memory = memory;
    }

    /// Folds one more word of a key into its running hash.
    public static long mix(long hash, long word) {
        long product = (hash ^ word) * MULTIPLIER;
        return product ^ (product >>> 32);
    }

    /// The hash to probe with, in which every bit of the key counts.
    public static int finish(long hash) {
        return (int) ((hash * MULTIPLIER) >>> 32);
    }

    /// The slot at `index`, which wraps around.
    public long get(int index) {
        return OffHeap.getLong(slots + 8L * (index & mask));
    }

    public void set(int index, int hash, int entry) {
        OffHeap.putLong(slots + 8L * (index & mask), ((long) hash << 32) | (entry + 1));
    }

    public static int hash(long slot) {
        return (int) (slot >>> 32);
    }

    public static int entry(long slot) {
        return (int) slot - 1;
    }

    public long bytes() {
        return 8L * (mask + 1);
    }

    /// Makes room for `entries` in all, with at least half of the slots empty.
    public void reserve(int entries) {
        if (2L * entries > mask + 1) {
            grow(entries);
        }
    }

    private void grow(int entries) {
        if (entries > MAX_SLOTS / 2) {
            throw new IllegalStateException("One hash table cannot hold more than " + MAX_SLOTS / 2 + " keys");
        }
        int count = Math.max(MIN_SLOTS, Integer.highestOneBit(2 * entries - 1) << 1);
        Buffer larger = memory.allocate(8L * count).fill(8L * count, (byte) 0);
        try (Buffer old = buffer) {
            int oldCount = mask + 1;
            buffer = larger;
            slots = larger.address();
            mask = count - 1;
            if (old != null) {
                reinsert(old.address(), oldCount);
            }
        }
    }

    private void reinsert(long oldSlots, int count) {
        for (int old = 0; old < count; old++) {
            long slot = OffHeap.getLong(oldSlots + 8L * old);
            if (slot != 0) {
                int index = hash(slot);
                while (get(index) != 0) {
                    index++;
                }
                set(index, hash(slot), entry(slot));
            }
        }
    }

    /// Empties the table, which can then be used again.
    @Override
    public void close() {
        if (buffer != null) {
            buffer.close();
            buffer = null;
        }
        mask = -1;
    }
}
