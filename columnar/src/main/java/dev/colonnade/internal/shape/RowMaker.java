package dev.colonnade.internal.shape;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Makes each element from arrays only when it is asked for. Each [Outline] has a generated subclass, so a loop that
/// meets just one can inline it, and need not allocate an element that goes no further.
abstract class RowMaker implements Iterator<@Nullable Object> {
    private Object[] arrays = {};
    private int count;
    private int row;

    static RowMaker of(Outline outline, Object[] arrays, int count) {
        RowMaker maker = OutlineCompiler.newMaker(outline);
        maker.arrays = arrays;
        maker.count = count;
        return maker;
    }

    abstract @Nullable Object make(Object[] arrays, int row);

    final int count() {
        return count;
    }

    /// Any element, without moving on.
    final @Nullable Object get(int index) {
        return make(arrays, Objects.checkIndex(index, count));
    }

    @Override
    public final boolean hasNext() {
        return row < count;
    }

    @Override
    public final @Nullable Object next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return make(arrays, row++);
    }
}
