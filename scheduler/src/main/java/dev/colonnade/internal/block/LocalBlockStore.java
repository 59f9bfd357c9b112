package dev.colonnade.internal.block;

import dev.colonnade.internal.column.DataType;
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
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Keeps blocks in this JVM's memory budget, and gives the memory back when the budget needs it.
///
/// It evicts from the set that was used longest ago, and there the newest chunk. So a dataset that is larger than
/// memory keeps its first partitions, where strict recency would evict each one just before it is read again.
public final class LocalBlockStore implements BlockStore {
    private final MemoryBudget memory;
    private final Disk disk;
    private final Map<BlockSet, Shelf> open = new HashMap<>();

    /// Those that have chunks, the most recently used last.
    private final SequencedSet<Shelf> inUse = new LinkedHashSet<>();

    /// Shared by the threads that are evicting, so that one that finds nothing left can wait for the others.
    private final ReadWriteLock evictions = new ReentrantReadWriteLock();

    public LocalBlockStore(MemoryBudget memory, Disk disk) {
        this.memory = memory;
        this.disk = disk;
        memory.reclaimWith(_ -> evictOne(_ -> true) || awaitEvictions());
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
        Block block;
        synchronized (this) {
            block = shelf(id.set()).blocks.remove(id.partition());
        }
        if (block != null) {
            block.close();
        }
    }

    @Override
    public void remove(BlockSet set) {
        List<Block> blocks;
        synchronized (this) {
            Map<Integer, Block> stored = shelf(set).blocks;
            blocks = List.copyOf(stored.values());
            stored.clear();
            open.remove(set);
        }
        blocks.forEach(Block::close);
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
        return inUse.stream()
                .flatMap(shelf -> shelf.evicted.stream())
                .mapToLong(Chunk::diskBytes)
                .sum();
    }

    /// Returns false if no chunk that `eligible` accepts is in memory.
    private boolean evictOne(Predicate<Chunk> eligible) {
        evictions.readLock().lock();
        try {
            Optional<Runnable> eviction = chooseEviction(eligible);
            eviction.ifPresent(Runnable::run);
            return eviction.isPresent();
        } finally {
            evictions.readLock().unlock();
        }
    }

    private boolean awaitEvictions() {
        evictions.writeLock().lock();
        try {
            return false;
        } finally {
            evictions.writeLock().unlock();
        }
    }

    /// A memory-only block is dropped. If a task still holds it, its chunks stay, and go to disk in their turn.
    private synchronized Optional<Runnable> chooseEviction(Predicate<Chunk> eligible) {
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

    /// The move itself is slow, so it is left to be run without the lock.
    private synchronized Runnable planMove(Shelf shelf, Chunk chunk) {
        SpillFile file = shelf.evict(chunk, disk);
        return () -> {
            try {
                chunk.moveTo(file);
            } catch (RuntimeException | Error e) {
                keepResident(shelf, chunk);
                throw e;
            }
        };
    }

    private synchronized void keepResident(Shelf shelf, Chunk chunk) {
        if (shelf.forget(chunk)) {
            shelf.resident.add(chunk);
        }
    }

    private synchronized void forget(Shelf shelf, Chunk chunk) {
        shelf.forget(chunk);
        if (shelf.resident.isEmpty() && shelf.evicted.isEmpty()) {
            inUse.remove(shelf);
        }
    }

    private static boolean holdsObjects(Chunk chunk) {
        return chunk.shape().columnTypes().contains(DataType.OBJECT);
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
            Runnable move;
            synchronized (LocalBlockStore.this) {
                shelf.resident.add(chunk);
                inUse.addLast(shelf);
                move = shelf.storage == Storage.DISK ? planMove(shelf, chunk) : () -> {};
            }
            move.run();
            // Objects are outside the budget, so the heap has to speak for itself.
            boolean evicts = holdsObjects(chunk) && HeapPressure.isHigh();
            while (evicts) {
                evicts = evictOne(LocalBlockStore::holdsObjects);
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

    @Override
    public void close() {
        List<BlockSet> sets;
        synchronized (this) {
            sets = List.copyOf(open.keySet());
        }
        sets.forEach(this::remove);
    }
}
