package dev.colonnade.internal.scheduler;

import dev.colonnade.internal.block.BlockSet;
import java.util.List;
import java.util.Optional;

/// A dataset in a job's graph, as far as scheduling goes. Nodes are equal only to themselves.
public interface Node {
    int partitions();

    List<? extends Dependency> dependencies();

    /// The blocks that the node's partitions are kept in once computed, if it is cached.
    Optional<BlockSet> cacheBlocks();
}
