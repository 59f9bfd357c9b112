package dev.colonnade.internal.block;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.memory.HeapPressure;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Shapes;
import dev.colonnade.internal.spill.Disk;
import dev.colonnade.internal.spill.SpillFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Keeps blocks in this JVM's memory budget, and gives the memory back when the budget needs it.
///
/// It evicts from the set that was used longest ago, and there the newest chunk. So a dataset that is larger than
/// memory keeps its first partitions, where strict recency would evict each one just before it is read again.
public final class LocalBlockStore implements BlockStore {
    /// Up to this weight, objects are not what fills the heap: that is the user's own data, or garbage.
    private static final long BLAMELESS_HEAP_BYTES = Runtime.getRuntime().maxMemory() / 4;

    private final MemoryBudget memory;
    private final Disk disk;
    private final Map<BlockSet, Shelf> open = new HashMap<>();

    /// Those that have chunks, the most recently used last.
    private final SequencedSet<Shelf> inUse = new LinkedHashSet<>();

    /// Shared by the threads that are giving memory back, so that another can wait until they have.
    private final ReadWriteLock freeing = new ReentrantReadWriteLock();

    /// Of the resident chunks.
    private long heapBytes;

    public LocalBlockStore(MemoryBudget memory, Disk disk) {
        this.memory = memory;
        this.disk = disk;
        memory.reclaimWith(_ -> evictOne(_ -> true) || afterOthersHaveFreed(() -> evictOne(_ -> true)));
    }

    @Override
    public synchronized void open(BlockSet set, Storage storage) {
        open.computeIfAbsent(set, _ -> new Shelf(storage));
    }

    @Override
    public synchronized BlockWriter write(BlockId id) {
        return new Writer(id, shelf(id.set()));
    }

    @Override
    public BlockWriter scratch() {
        return new Writer(null, new Shelf(Storage.MEMORY_AND_DISK));
    }

    /// A set that is not open gets a shelf that nobody else will find.
    private Shelf shelf(BlockSet set) {
        Shelf shelf = open.get(set);
        return shelf != null ? shelf : new Shelf(Storage.MEMORY_AND_DISK);
    }

    @Override
    public synchronized boolean contains(BlockId id) {
        return shelf(id.set()).blocks.containsKey(id.partition());
    }

    @Override
    public synchronized Optional<Block> lease(BlockId id) {
        Shelf shelf = shelf(id.set());
        if (inUse.contains(shelf)) {
            inUse.addLast(shelf);
        }
        return Optional.ofNullable(shelf.blocks.get(id.partition())).map(Block::lease);
    }

    @Override
    public void discard(BlockId id) {
        free(() -> Optional.ofNullable(shelf(id.set()).blocks.remove(id.partition()))
                .map(block -> block::close));
    }

    @Override
    public void remove(BlockSet set) {
        free(() -> Optional.ofNullable(open.remove(set)).map(shelf -> {
            List<Block> blocks = List.copyOf(shelf.blocks.values());
            shelf.blocks.clear();
            return () -> blocks.forEach(Block::close);
        }));
    }

    @Override
    public synchronized Optional<Shape> shape(BlockSet set) {
        return shelf(set).blocks.values().stream()
                .flatMap(block -> block.chunks().stream())
                .map(Chunk::shape)
                .reduce(Shapes::union);
    }

    @Override
    public Disk disk() {
        return disk;
    }

    @Override
    public synchronized long diskUsed() {
        return Lists.sum(inUse, Shelf::diskBytes);
    }

    /// Decides under the store's lock what to free, and frees it without, since that may be slow.
    ///
    /// @return whether there was anything
    private boolean free(Supplier<Optional<Runnable>> decide) {
        freeing.readLock().lock();
        try {
            Optional<Runnable> work;
            synchronized (this) {
                work = decide.get();
            }
            work.ifPresent(Runnable::run);
            return work.isPresent();
        } finally {
            freeing.readLock().unlock();
        }
    }

    private boolean afterOthersHaveFreed(BooleanSupplier then) {
        freeing.writeLock().lock();
        try {
            return then.getAsBoolean();
        } finally {
            freeing.writeLock().unlock();
        }
    }

    /// Returns false if no chunk that `eligible` accepts is in memory.
    private boolean evictOne(Predicate<Chunk> eligible) {
        return free(() -> chooseEviction(eligible));
    }

    /// Objects are outside the budget, so the heap has to speak for itself.
    private void relieveHeap() {
        boolean evicts = true;
        while (evicts && objectsCrowdTheHeap()) {
            evicts = evictOne(chunk -> chunk.heapBytes() > 0);
        }
    }

    private synchronized boolean objectsCrowdTheHeap() {
        return heapBytes > BLAMELESS_HEAP_BYTES ? HeapPressure.isHigh() : HeapPressure.isCritical();
    }

    /// A memory-only block is dropped. If a task still holds it, its chunks stay, and go to disk in their turn.
    private Optional<Runnable> chooseEviction(Predicate<Chunk> eligible) {
        for (Shelf shelf : inUse) {
            for (Chunk chunk : shelf.resident.reversed()) {
                if (eligible.test(chunk)) {
                    Block dropped = shelf.storage == Storage.MEMORY ? shelf.takeBlockOf(chunk) : null;
                    return Optional.of(dropped != null ? dropped::close : planMove(shelf, chunk));
                }
            }
        }
        return Optional.empty();
    }

    private Runnable planMove(Shelf shelf, Chunk chunk) {
        SpillFile file = shelf.startMove(chunk, disk);
        heapBytes -= chunk.heapBytes();
        return () -> {
            try {
                chunk.moveTo(file);
            } finally {
                endMove(shelf, chunk, file, !chunk.isInMemory());
            }
        };
    }

    private synchronized void endMove(Shelf shelf, Chunk chunk, SpillFile file, boolean hasMoved) {
        heapBytes += shelf.endMove(chunk, file, hasMoved) ? chunk.heapBytes() : 0;
    }

    /// Returns the move that the chunk's set asks for at once, if it does.
    private Optional<Runnable> admit(Shelf shelf, Chunk chunk) {
        shelf.resident.add(chunk);
        heapBytes += chunk.heapBytes();
        inUse.addLast(shelf);
        return shelf.storage == Storage.DISK ? Optional.of(planMove(shelf, chunk)) : Optional.empty();
    }

    private synchronized void forget(Shelf shelf, Chunk chunk) {
        heapBytes -= shelf.forget(chunk) ? chunk.heapBytes() : 0;
        if (!shelf.hasChunks()) {
            inUse.remove(shelf);
        }
    }

    private final class Writer implements BlockWriter {
        private final @Nullable BlockId id;
        private final Shelf shelf;
        private final List<Chunk> chunks = new ArrayList<>();

        Writer(@Nullable BlockId id, Shelf shelf) {
            this.id = id;
            this.shelf = shelf;
        }

        @Override
        public void add(Rows rows, int[] offsets) {
            var chunk = new Chunk(id, rows, offsets, memory, closed -> forget(shelf, closed));
            chunks.add(chunk);
            free(() -> admit(shelf, chunk));
            if (chunk.heapBytes() > 0) {
                relieveHeap();
            }
        }

        @Override
        public Block finish() {
            var block = new Block(chunks);
            chunks.clear();
            synchronized (LocalBlockStore.this) {
                boolean fits = shelf.storage != Storage.MEMORY || shelf.resident.containsAll(block.chunks());
                if (id != null && fits && shelf.equals(open.get(id.set()))) {
                    shelf.blocks.computeIfAbsent(id.partition(), _ -> block.lease());
                }
            }
            return block;
        }

        @Override
        public void close() {
            chunks.forEach(Chunk::close);
            chunks.clear();
        }
    }

    /// Waits for what other threads are freeing, so that the budget can be closed next.
    @Override
    public void close() {
        afterOthersHaveFreed(() -> free(() -> {
            List<BlockSet> sets = List.copyOf(open.keySet());
            return Optional.of(() -> sets.forEach(this::remove));
        }));
    }
}
