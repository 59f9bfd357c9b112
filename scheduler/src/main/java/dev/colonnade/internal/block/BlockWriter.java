package dev.colonnade.internal.block;

import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.shape.Rows;

/// Builds a block, whose chunks can be evicted from the moment that they are added. Closing it early frees them.
public interface BlockWriter extends Resource {
    /// Takes over the rows.
    ///
    /// @param offsets segment `s` has the rows from `offsets[s]` up to `offsets[s + 1]`
    void add(Rows rows, int[] offsets);

    /// Stores the block, unless its set is closed or has one already, and returns a lease on it either way.
    Block finish();
}
