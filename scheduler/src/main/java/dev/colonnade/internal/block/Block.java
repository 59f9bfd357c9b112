package dev.colonnade.internal.block;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.memory.Counted;
import dev.colonnade.internal.memory.Resource;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/// What one task stored. It is freed when the store and every task that leased it have closed it.
public final class Block extends Counted {
    private final List<Chunk> chunks;
    private final boolean hasObjects;
    private final BitSet spoiled = new BitSet();
    private final List<Reading> readings = new ArrayList<>();

    /// Takes over the chunks.
    Block(List<Chunk> chunks) {
        this.chunks = List.copyOf(chunks);
        this.hasObjects = Lists.any(chunks, chunk -> chunk.heapBytes() > 0);
    }

    public List<Chunk> chunks() {
        return chunks;
    }

    /// Whether any chunk has objects, which a reader could change.
    public boolean hasObjects() {
        return hasObjects;
    }

    /// Starts to read the objects that are meant for one partition. Empty if they are spoiled.
    public synchronized Optional<Reading> startReading(int partition) {
        if (spoiled.get(partition)) {
            return Optional.empty();
        }
        readings.add(new Reading(partition));
        return Optional.of(readings.getLast());
    }

    /// One task's use of objects that cannot be copied.
    public final class Reading implements Resource {
        private final int partition;
        private boolean clashes;

        private Reading(int partition) {
            this.partition = partition;
        }

        /// Notes that the objects may have been changed, so that nobody reads them again.
        ///
        /// @return false if another reading has had the same objects meanwhile, so that neither can be trusted
        public boolean spoil() {
            synchronized (Block.this) {
                spoiled.set(partition);
                for (Reading other : readings) {
                    if (other.partition == partition && !other.equals(this)) {
                        clashes = true;
                        other.clashes = true;
                    }
                }
                return !clashes;
            }
        }

        @Override
        public void close() {
            synchronized (Block.this) {
                readings.remove(this);
            }
        }
    }

    Block lease() {
        addHolder();
        return this;
    }

    @Override
    protected void free() {
        chunks.forEach(Chunk::close);
    }
}
