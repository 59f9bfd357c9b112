package dev.colonnade.internal.shape;

import java.io.Serial;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/// Elements that have left their columns for arrays on the heap, where they need no closing. Each is made anew when it
/// is asked for, so the collector never has to move the many that are used once. Safe to share between threads.
final class UnmadeRows extends AbstractList<@Nullable Object> implements RandomAccess, Serializable {
    private final transient RowMaker maker;

    UnmadeRows(RowMaker maker) {
        this.maker = maker;
    }

    @Override
    public @Nullable Object get(int row) {
        return maker.get(row);
    }

    @Override
    public int size() {
        return maker.count();
    }

    /// Generated code stays in its JVM.
    @Serial
    private Object writeReplace() {
        return new ArrayList<>(this);
    }
}
