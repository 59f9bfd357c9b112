package dev.colonnade.internal.spark.executor;

import dev.colonnade.internal.block.Storage;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;

/// The driver's open contexts, and the sets of blocks that each keeps. One travels with every job, and an executor
/// frees whatever the latest does not list. So nothing else has to be sent, and a message that is lost does no harm.
///
/// @param contexts the storage of each set, by the ids of the context and the set
public record Roster(long version, Map<Long, Map<Long, Storage>> contexts) implements Serializable {
    public static final Roster EMPTY = new Roster(0, Map.of());

    public Roster with(long context, Map<Long, Storage> sets) {
        Map<Long, Map<Long, Storage>> next = new HashMap<>(contexts);
        next.put(context, Map.copyOf(sets));
        return new Roster(version + 1, next);
    }

    public Roster without(long context) {
        Map<Long, Map<Long, Storage>> next = new HashMap<>(contexts);
        next.remove(context);
        return new Roster(version + 1, next);
    }
}
