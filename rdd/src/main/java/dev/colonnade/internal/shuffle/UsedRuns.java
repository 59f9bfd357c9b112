package dev.colonnade.internal.shuffle;

import dev.colonnade.internal.block.BlockStore;
import dev.colonnade.internal.block.Chunk;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/// Frees each run of a shuffle once all the partitions of a stage have read it, so that a cache which is being filled
/// takes the place of the shuffle, instead of coming on top of it. Safe to share between threads.
///
/// A task that runs again finds the shuffle lost, and waits for it to be written again. From then on nothing is freed
/// early, or a task that keeps failing would never get to say why.
public final class UsedRuns {
    private final int partitions;
    private final BitSet started = new BitSet();
    private final Map<Chunk, Integer> readers = new HashMap<>();
    private boolean hasRetried;

    public UsedRuns(int partitions) {
        this.partitions = partitions;
    }

    public synchronized void start(int partition) {
        hasRetried |= started.get(partition);
        started.set(partition);
    }

    /// Notes that one more partition is done with a run.
    public void finish(Chunk run, BlockStore blocks) {
        if (isLastReader(run)) {
            run.freeEarly(blocks);
        }
    }

    private synchronized boolean isLastReader(Chunk run) {
        return readers.merge(run, 1, Integer::sum) == partitions && !hasRetried;
    }
}
