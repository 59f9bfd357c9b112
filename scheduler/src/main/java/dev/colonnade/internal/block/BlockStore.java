package dev.colonnade.internal.block;

import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.spill.Disk;
import java.util.List;
import java.util.Optional;

/// Keeps blocks where a task runs. Safe to share between threads.
public interface BlockStore extends BlockCatalog {
    BlockWriter write(BlockId id);

    /// For a block that only the calling task will read.
    BlockWriter scratch();

    /// The block, which stays valid until the caller closes it, even if it is dropped meanwhile.
    Optional<Block> lease(BlockId id);

    /// Copies one partition of a shuffle whose blocks are elsewhere.
    ///
    /// @param scope takes the copy
    /// @return chunks in map order that have just that partition's segments, or nothing if the map tasks' blocks
    ///     are
    ///     here to [#lease]
    default Optional<List<Chunk>> fetch(BlockSet shuffle, int partition, Scope scope) {
        return Optional.empty();
    }

    /// Where chunks go when memory is short.
    Disk disk();
}
