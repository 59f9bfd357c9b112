package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.Buffer;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Resource;
import org.jspecify.annotations.Nullable;

/// The storage of a hash table whose keys are a few words each. Its owner hashes, compares and writes them.
///
/// Entries are numbered from 1 in order of arrival. Each is a link to the entry before it in its chain, its hash, and
/// its key. Most chains are empty or have one entry, and entry [#NONE] can be read like any other, so a search can take
/// its first step without a branch.
///
/// ```
/// heads    │ 0 │ 3 │ 0 │ 0 │ 2 │ …
/// entries  0: │ 0 │ hash │ key … │
///          1: │ 0 │ hash │ key … │ ◄┐
///          2: │ 0 │ hash │ key … │  │
///          3: │ 1 │ hash │ key … │ ─┘
/// ```
public final class HashChains implements Resource {
    /// Ends every chain. Its key is all zeros.
    public static final int NONE = 0;

    private static final int MIN_HEADS = 256;
    private static final int MAX_ENTRIES = 1 << 29;

    /// Up to here there are four heads to an entry. After that there are two, since cache misses cost more than chains.
    private static final int MAX_SPARSE_HEADS = 1 << 17;

    /// 2^64 divided by the golden ratio.
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final MemoryBudget memory;
    private final int stride;
    private GrowingBuffer entryBuffer;
    private @Nullable Buffer headBuffer;
    private long entries;
    private long heads;
    private int mask = -1;
    private int size;

    public HashChains(int keyWords, MemoryBudget memory) {
        this.memory = memory;
        this.stride = (keyWords + 1) * Long.BYTES;
        this.entryBuffer = new GrowingBuffer(0, memory);
    }

    /// Folds one more word of a key into its running hash.
    public static long mix(long hash, long word) {
        long product = (hash ^ word) * MULTIPLIER;
        return product ^ (product >>> 32);
    }

    /// The hash to search with, in which every bit of the key counts.
    public static int finish(long hash) {
        return (int) ((hash * MULTIPLIER) >>> 32);
    }

    /// All ones if two keys differ in any bit, and otherwise zero. The JIT compiler may turn `!=` into a branch.
    public static int mismatch(long difference) {
        return (int) ((difference | -difference) >> 63);
    }

    public int size() {
        return size;
    }

    public long bytes() {
        return 4L * (mask + 1) + (long) stride * size;
    }

    /// The first entry of a hash's chain.
    public int first(int hash) {
        return OffHeap.getInt(head(hash));
    }

    public int next(int entry) {
        return OffHeap.getInt(address(entry));
    }

    /// The address of an entry's key.
    public long key(int entry) {
        return address(entry) + Long.BYTES;
    }

    /// The bytes from one key to the next.
    public int stride() {
        return stride;
    }

    /// Returns a new entry, for which there must be room. The caller writes its key.
    public int add(int hash) {
        OffHeap.putInt(address(++size) + Integer.BYTES, hash);
        link(size, hash);
        return size;
    }

    private void link(int entry, int hash) {
        OffHeap.putInt(address(entry), first(hash));
        OffHeap.putInt(head(hash), entry);
    }

    private long head(int hash) {
        return heads + 4L * (hash & mask);
    }

    private long address(int entry) {
        return entries + (long) stride * entry;
    }

    /// Makes room for `count` entries in all. It must be called before the first search.
    public void reserve(int count) {
        if (count > MAX_ENTRIES) {
            throw new IllegalStateException("One hash table cannot hold more than " + MAX_ENTRIES + " keys");
        }
        entries = entryBuffer.reserve(stride * (count + 1L));
        int needed = Math.max(Math.clamp(4L * count, MIN_HEADS, MAX_SPARSE_HEADS), 2 * count);
        if (needed > mask + 1) {
            relink(Integer.highestOneBit(needed - 1) << 1);
        }
    }

    private void relink(int headCount) {
        freeHeads();
        headBuffer = memory.allocate(4L * headCount).fill(4L * headCount, (byte) 0);
        heads = headBuffer.address();
        mask = headCount - 1;
        OffHeap.fill(address(NONE), stride, (byte) 0);
        for (int entry = 1; entry <= size; entry++) {
            link(entry, OffHeap.getInt(address(entry) + Integer.BYTES));
        }
    }

    private void freeHeads() {
        if (headBuffer != null) {
            headBuffer.close();
            headBuffer = null;
        }
        mask = -1;
    }

    /// Empties the table, which can then be used again and starts small.
    @Override
    public void close() {
        freeHeads();
        entryBuffer.close();
        entryBuffer = new GrowingBuffer(0, memory);
        size = 0;
    }
}
