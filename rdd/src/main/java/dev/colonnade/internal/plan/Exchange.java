package dev.colonnade.internal.plan;

import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.block.Storage;
import dev.colonnade.internal.scheduler.Dependency;
import dev.colonnade.internal.shuffle.Shuffler;

/// A shuffle: rows get to their partition through the blocks of map tasks. Each is equal only to itself.
public final class Exchange implements Upstream, Dependency.Shuffle {
    private final PlanNode parent;
    private final Shuffler shuffler;
    private final Kept kept = new Kept(Storage.MEMORY_AND_DISK);

    public Exchange(PlanNode parent, Shuffler shuffler) {
        this.parent = parent;
        this.shuffler = shuffler;
    }

    @Override
    public PlanNode parent() {
        return parent;
    }

    public Shuffler shuffler() {
        return shuffler;
    }

    public Kept kept() {
        return kept;
    }

    @Override
    public BlockSet output() {
        return kept.set();
    }
}
