package dev.colonnade.internal.block;

import dev.colonnade.internal.memory.Counted;
import java.util.BitSet;
import java.util.List;

/// What one task stored. It is freed when the store and every task that leased it have closed it.
public final class Block extends Counted {
    private final List<Chunk> chunks;
    private final BitSet spoiled = new BitSet();

    /// Takes over the chunks.
    Block(List<Chunk> chunks) {
        this.chunks = List.copyOf(chunks);
    }

    public List<Chunk> chunks() {
        return chunks;
    }

    /// Notes that the objects meant for one reader may have been changed, so that it must not read them again.
    public synchronized void spoilFor(int reader) {
        spoiled.set(reader);
    }

    public synchronized boolean isSpoiledFor(int reader) {
        return spoiled.get(reader);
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
