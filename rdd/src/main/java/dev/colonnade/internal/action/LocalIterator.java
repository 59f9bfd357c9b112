package dev.colonnade.internal.action;

import dev.colonnade.internal.shape.HeapRows;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// The elements of some partitions, each of which is fetched when it is reached.
public final class LocalIterator implements Iterator<@Nullable Object> {
    private final int partitions;
    private final IntFunction<Collected> fetch;
    private int nextPartition;
    private final Deque<HeapRows> pieces = new ArrayDeque<>();
    private HeapRows piece = HeapRows.EMPTY;
    private int next;
    private int size;

    public LocalIterator(int partitions, IntFunction<Collected> fetch) {
        this.partitions = partitions;
        this.fetch = fetch;
    }

    @Override
    public boolean hasNext() {
        return next < size || findPiece();
    }

    private boolean findPiece() {
        while (next == size) {
            if (!pieces.isEmpty()) {
                piece = pieces.remove();
                size = piece.size();
                next = 0;
            } else if (nextPartition < partitions) {
                pieces.addAll(fetch.apply(nextPartition).pieces());
                nextPartition++;
            } else {
                return false;
            }
        }
        return true;
    }

    @Override
    public @Nullable Object next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return piece.get(next++);
    }
}
