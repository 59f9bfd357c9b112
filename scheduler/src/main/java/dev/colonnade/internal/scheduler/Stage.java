package dev.colonnade.internal.scheduler;

import dev.colonnade.internal.block.BlockStore;
import java.io.Serializable;

/// The work between two shuffles: one task for each partition. It holds no context, thread or address, so it can be
/// sent to another JVM, and so can its results.
public interface Stage<R> extends Serializable {
    /// A task may be run again after a failure, and must then give the same result.
    R run(Attempt task);

    /// Whether the tasks are likely to take less time than waking a thread does, and may run on a [Borrowed] one.
    default boolean isSlight(BlockStore blocks) {
        return false;
    }
}
