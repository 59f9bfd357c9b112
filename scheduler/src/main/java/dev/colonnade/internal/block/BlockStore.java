package dev.colonnade.internal.block;

import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.spill.Disk;
import java.util.Optional;

/// Keeps blocks. Safe to share between threads.
public interface BlockStore extends Resource {
    /// Starts to keep the blocks of a set, unless it does so already.
    void open(BlockSet set, Storage storage);

    BlockWriter write(BlockId id);

    /// For a block that only the calling task will read.
    BlockWriter scratch();

    boolean contains(BlockId id);

    /// The block, which stays valid until the caller closes it, even if it is dropped meanwhile.
    Optional<Block> lease(BlockId id);

    /// Drops one block, so that it can be written again.
    void discard(BlockId id);

    /// Drops the blocks of a set, and any that tasks still running finish later.
    void remove(BlockSet set);

    /// A shape that holds the elements in a set's blocks, if there are any.
    Optional<Shape> shape(BlockSet set);

    /// Where chunks go when memory is short.
    Disk disk();

    /// The bytes that chunks have on disk now.
    long diskUsed();
}
