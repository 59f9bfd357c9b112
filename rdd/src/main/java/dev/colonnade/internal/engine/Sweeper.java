package dev.colonnade.internal.engine;

import dev.colonnade.internal.block.BlockCatalog;
import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.memory.MemoryBudget;
import java.lang.ref.Cleaner;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/// Frees the blocks of caches and checkpoints that nothing refers to any more. Safe to share between threads.
///
/// Only the garbage collector can tell which those are, and memory off the heap gives it no reason to run. So it is
/// asked to whenever the blocks have doubled, for at most a tenth of the time.
final class Sweeper {
    static final Cleaner CLEANER = Cleaner.create();

    /// Fewer new sets than this are not a loop.
    private static final int SETS_BETWEEN_COLLECTIONS = 16;

    private static final long TRIFLING_BYTES = 64 << 20;

    /// What a set counts for by itself, since it may hold objects and open files.
    private static final long BYTES_PER_SET = 1 << 20;

    private static final int PAUSES_BETWEEN_COLLECTIONS = 9;

    private final BlockCatalog blocks;
    private final MemoryBudget memory;
    private final Map<BlockSet, Cleaner.Cleanable> watched = new ConcurrentHashMap<>();
    private int newSets;
    private long leastBytes;
    private long notBefore = System.nanoTime();

    Sweeper(BlockCatalog blocks, MemoryBudget memory) {
        this.blocks = blocks;
        this.memory = memory;
    }

    /// Keeps a set until [#drop], or until `owner` is unreachable.
    void keepWith(Object owner, BlockSet set) {
        watched.put(set, CLEANER.register(owner, () -> {
            watched.remove(set);
            blocks.remove(set);
        }));
        collectIfWorthIt();
    }

    void drop(BlockSet set) {
        // The cleaner may be about to do this, but the caller relies on its being done.
        blocks.remove(set);
        Optional.ofNullable(watched.get(set)).ifPresent(Cleaner.Cleanable::clean);
    }

    private synchronized void collectIfWorthIt() {
        long bytes = memory.used() + blocks.memoryUsedElsewhere() + blocks.diskUsed() + BYTES_PER_SET * watched.size();
        leastBytes = newSets++ == 0 ? bytes : Math.min(leastBytes, bytes);
        long start = System.nanoTime();
        if (newSets > SETS_BETWEEN_COLLECTIONS && bytes > 2 * leastBytes + TRIFLING_BYTES && start - notBefore > 0) {
            System.gc();
            long end = System.nanoTime();
            notBefore = end + PAUSES_BETWEEN_COLLECTIONS * (end - start);
            newSets = 0;
        }
    }
}
