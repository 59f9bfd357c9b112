package dev.colonnade.internal.pipeline;

import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/// Part of a list whose elements stay as they are, so that many can be taken before any is used.
public final class ListReader implements ObjectReader {
    private final List<?> elements;
    private final int end;
    private int next;

    /// @param elements has random access
    public ListReader(List<?> elements, int from, int to) {
        this.elements = elements;
        this.next = from;
        this.end = to;
    }

    @Override
    public boolean hasNext() {
        return next < end;
    }

    @Override
    public @Nullable Object next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return elements.get(next++);
    }

    /// The next `most` elements, or all that are left.
    @Nullable
    Object[] take(int most) {
        int first = next;
        @Nullable Object[] taken = new Object[Math.min(most, end - first)];
        for (int index = 0; index < taken.length; index++) {
            taken[index] = elements.get(first + index);
        }
        next += taken.length;
        return taken;
    }
}
