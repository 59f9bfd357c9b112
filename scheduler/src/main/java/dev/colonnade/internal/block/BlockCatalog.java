package dev.colonnade.internal.block;

import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.shape.Shape;
import java.util.Optional;

/// What the driver knows and decides about blocks, wherever they are. Safe to share between threads.
public interface BlockCatalog extends Resource {
    /// Starts to keep the blocks of a set, unless it does so already.
    void open(BlockSet set, Storage storage);

    boolean contains(BlockId id);

    /// Drops one block, so that it can be written again.
    void discard(BlockId id);

    /// Drops the blocks of a set, and any that tasks still running finish later.
    void remove(BlockSet set);

    /// A shape that holds the elements in a set's blocks, if there are any.
    Optional<Shape> shape(BlockSet set);

    /// The bytes that chunks have on disk.
    long diskUsed();

    /// The off-heap bytes in use outside the driver's budget.
    default long memoryUsedElsewhere() {
        return 0;
    }

    /// Brings the two counts up to date, where they are those that tasks last reported.
    default void recount() {}
}
