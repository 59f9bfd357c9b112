package dev.colonnade.internal.scheduler;

import dev.colonnade.internal.block.BlockSet;

/// How a node's partitions come from a parent's.
public sealed interface Dependency {
    Node parent();

    /// A task computes the parent's partitions that it needs by itself.
    non-sealed interface Narrow extends Dependency {}

    /// Each partition comes from all of the parent's, so a stage ends here.
    non-sealed interface Shuffle extends Dependency {
        /// Where the map tasks put their blocks.
        BlockSet output();
    }
}
