package dev.colonnade;

import dev.colonnade.internal.block.Block;
import dev.colonnade.internal.block.BlockId;
import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.block.BlockStore;
import dev.colonnade.internal.block.BlockWriter;
import dev.colonnade.internal.block.Storage;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.spill.Disk;
import java.util.Optional;

/// A block store for tests to change one thing about.
class ForwardingStore implements BlockStore {
    private final BlockStore store;

    ForwardingStore(BlockStore store) {
        this.store = store;
    }

    /// Takes over the rows of a chunk that is about to be stored, and gives those to store.
    Rows beforeAdding(Rows rows) {
        return rows;
    }

    void afterStoring(BlockId id) {}

    @Override
    public void open(BlockSet set, Storage storage) {
        store.open(set, storage);
    }

    @Override
    public BlockWriter write(BlockId id) {
        BlockWriter writer = store.write(id);
        return new BlockWriter() {
            @Override
            public void add(Rows rows, int[] offsets) {
                writer.add(beforeAdding(rows), offsets);
            }

            @Override
            public Block finish() {
                try (var scope = new Scope()) {
                    Block block = scope.add(writer.finish());
                    afterStoring(id);
                    return scope.handOver(block);
                }
            }

            @Override
            public void close() {
                writer.close();
            }
        };
    }

    @Override
    public BlockWriter scratch() {
        return store.scratch();
    }

    @Override
    public boolean contains(BlockId id) {
        return store.contains(id);
    }

    @Override
    public Optional<Block> lease(BlockId id) {
        return store.lease(id);
    }

    @Override
    public void discard(BlockId id) {
        store.discard(id);
    }

    @Override
    public void remove(BlockSet set) {
        store.remove(set);
    }

    @Override
    public Optional<Shape> shape(BlockSet set) {
        return store.shape(set);
    }

    @Override
    public Disk disk() {
        return store.disk();
    }

    @Override
    public long diskUsed() {
        return store.diskUsed();
    }

    @Override
    public void close() {
        store.close();
    }
}
