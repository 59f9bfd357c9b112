package dev.colonnade.internal.scheduler;

import dev.colonnade.internal.block.BlockCatalog;
import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.block.Storage;
import java.lang.ref.Cleaner;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/// Decides how long the output of a shuffle lives. Safe to share between threads.
///
/// It lives while a job holds it. One that a job's result was read from then stays, so that a second action or the next
/// turn of a loop need not write it again, until some job writes another shuffle or the dataset is unreachable. Waiting
/// for the garbage collector alone would fill the budget, since off-heap memory gives it no reason to run.
final class HeldShuffles {
    private static final Cleaner CLEANER = Cleaner.create();

    private final BlockCatalog blocks;
    private final Map<BlockSet, Integer> holders = new HashMap<>();
    private final Set<BlockSet> idle = new HashSet<>();
    private final Set<BlockSet> watched = new HashSet<>();

    HeldShuffles(BlockCatalog blocks) {
        this.blocks = blocks;
    }

    synchronized void hold(Dependency.Shuffle shuffle) {
        blocks.open(shuffle.output(), Storage.MEMORY_AND_DISK);
        idle.remove(shuffle.output());
        holders.merge(shuffle.output(), 1, Integer::sum);
    }

    synchronized void release(Dependency.Shuffle shuffle, boolean mayBeReadAgain) {
        BlockSet output = shuffle.output();
        if (holders.computeIfPresent(output, (_, count) -> count == 1 ? null : count - 1) != null) {
            return;
        }
        if (!mayBeReadAgain) {
            blocks.remove(output);
            return;
        }
        idle.add(output);
        if (watched.add(output)) {
            CLEANER.register(shuffle, () -> forget(output));
        }
    }

    private synchronized void forget(BlockSet output) {
        watched.remove(output);
        idle.remove(output);
        blocks.remove(output);
    }

    synchronized void dropIdle() {
        idle.forEach(blocks::remove);
        idle.clear();
    }
}
