package dev.colonnade.internal.block;

import dev.colonnade.internal.spill.Disk;
import dev.colonnade.internal.spill.SpillFile;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The blocks of one set, and their chunks for as long as anyone holds them. The store's lock guards it.
final class Shelf {
    final Storage storage;
    final Map<Integer, Block> blocks = new HashMap<>();

    /// In order of arrival.
    final SequencedSet<Chunk> resident = new LinkedHashSet<>();

    final Set<Chunk> evicted = new HashSet<>();

    /// Shared by the evicted chunks, which tend to die together.
    private @Nullable SpillFile file;

    Shelf(Storage storage) {
        this.storage = storage;
    }

    /// Notes that a chunk is about to move, and returns where to.
    SpillFile evict(Chunk chunk, Disk disk) {
        resident.remove(chunk);
        evicted.add(chunk);
        if (file == null) {
            file = new SpillFile(disk);
        }
        return file;
    }

    /// Returns whether the chunk was here.
    boolean forget(Chunk chunk) {
        boolean known = resident.remove(chunk) || evicted.remove(chunk);
        if (evicted.isEmpty() && file != null) {
            file.close();
            file = null;
        }
        return known;
    }

    /// Takes out the stored block that has the chunk, if there is one.
    @Nullable
    Block takeBlockOf(Chunk chunk) {
        BlockId id = chunk.owner();
        Block block = id == null ? null : blocks.get(id.partition());
        return block != null
                        && block.chunks().contains(chunk)
                        && blocks.values().remove(block)
                ? block
                : null;
    }
}
