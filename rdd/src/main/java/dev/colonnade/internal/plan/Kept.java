package dev.colonnade.internal.plan;

import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.block.Storage;
import java.util.BitSet;

/// The blocks of a cache, a shuffle or a checkpoint, as the plan knows them.
public final class Kept {
    private final BlockSet set = BlockSet.create();
    private final Storage storage;
    private final BitSet computed = new BitSet();

    public Kept(Storage storage) {
        this.storage = storage;
    }

    public BlockSet set() {
        return set;
    }

    public Storage storage() {
        return storage;
    }

    /// Notes that a partition has been computed, and returns whether that was for the first time.
    public synchronized boolean markComputed(int partition) {
        boolean isFirst = !computed.get(partition);
        computed.set(partition);
        return isFirst;
    }
}
