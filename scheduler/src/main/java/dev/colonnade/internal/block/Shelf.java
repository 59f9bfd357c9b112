package dev.colonnade.internal.block;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.spill.Disk;
import dev.colonnade.internal.spill.SpillFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The blocks of one set, and their chunks for as long as anyone holds them. The store's lock guards it.
final class Shelf {
    /// A file is freed only with its last chunk, so it takes no more after this many bytes.
    private static final long FILE_BYTES = 256 << 20;

    final Storage storage;
    final Map<Integer, Block> blocks = new HashMap<>();

    /// In order of arrival.
    final SequencedSet<Chunk> resident = new LinkedHashSet<>();

    private final Set<Chunk> evicted = new HashSet<>();

    /// Those that nobody is writing to. Each thread that evicts has one to itself.
    private final Deque<SpillFile> idleFiles = new ArrayDeque<>();

    Shelf(Storage storage) {
        this.storage = storage;
    }

    /// Notes that a chunk is about to move, and lends a file until [#endMove].
    SpillFile startMove(Chunk chunk, Disk disk) {
        resident.remove(chunk);
        evicted.add(chunk);
        return idleFiles.isEmpty() ? new SpillFile(disk) : idleFiles.pop();
    }

    /// Returns whether the chunk is resident again, because the move failed.
    boolean endMove(Chunk chunk, SpillFile file, boolean hasMoved) {
        boolean isBack = !hasMoved && evicted.remove(chunk) && resident.add(chunk);
        if (hasMoved && !evicted.isEmpty() && file.length() < FILE_BYTES) {
            idleFiles.push(file);
        } else {
            file.close();
        }
        closeUnusedFiles();
        return isBack;
    }

    /// Returns whether the chunk was resident.
    boolean forget(Chunk chunk) {
        evicted.remove(chunk);
        closeUnusedFiles();
        return resident.remove(chunk);
    }

    private void closeUnusedFiles() {
        while (evicted.isEmpty() && !idleFiles.isEmpty()) {
            idleFiles.pop().close();
        }
    }

    boolean hasChunks() {
        return !resident.isEmpty() || !evicted.isEmpty();
    }

    long diskBytes() {
        return Lists.sum(evicted, Chunk::diskBytes);
    }

    /// Takes out the stored block that has the chunk, if there is one.
    @Nullable
    Block takeBlockOf(Chunk chunk) {
        BlockId id = chunk.owner();
        if (id == null) {
            return null;
        }
        Block block = blocks.get(id.partition());
        return block != null && block.chunks().contains(chunk) ? blocks.remove(id.partition()) : null;
    }
}
