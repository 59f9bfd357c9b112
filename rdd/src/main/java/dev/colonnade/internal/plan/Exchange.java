package dev.colonnade.internal.plan;

import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.block.Storage;
import dev.colonnade.internal.scheduler.Dependency;
import dev.colonnade.internal.shuffle.Shuffler;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/// A shuffle: rows get to their partition through the blocks of map tasks. Each is equal only to itself.
public final class Exchange implements Upstream, Dependency.Shuffle {

    /// Fewer rows are not worth the question whether they could be made again.
    private static final int MIN_ROWS_TO_USE_UP = 1 << 19;

    private final Shuffler shuffler;
    private final Kept kept = new Kept(Storage.MEMORY_AND_DISK);
    private volatile PlanNode parent;
    private boolean isSettled;
    private boolean canBeUsedUp;

    public Exchange(PlanNode parent, Shuffler shuffler) {
        this.parent = parent;
        this.shuffler = shuffler;
    }

    @Override
    public PlanNode parent() {
        return parent;
    }

    /// Before the first job, lets a plan with the same pairs in other partitions stand in for the parent, unless the
    /// result would show it. After that the parent stays, so that a lost block is made again with the same
    /// rows.
    ///
    /// @param repeatsUnseen accepts a plan that can be computed again without anything showing it
    public synchronized void settle(UnaryOperator<PlanNode> standIn, Predicate<PlanNode> repeatsUnseen) {
        if (isSettled) {
            return;
        }
        if (shuffler.ignoresPlacement()) {
            parent = standIn.apply(parent);
        }
        canBeUsedUp =
                shuffler.isReadRunByRun() && parent.roughRows() >= MIN_ROWS_TO_USE_UP && repeatsUnseen.test(parent);
        isSettled = true;
    }

    /// Whether a stage may free the runs as it reads them, although its tasks then need them written again to retry.
    /// Only the first to ask may. Else jobs would keep taking the shuffle from one that is still reading it.
    public synchronized boolean claimToUseUp() {
        boolean isFirst = canBeUsedUp;
        canBeUsedUp = false;
        return isFirst;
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
