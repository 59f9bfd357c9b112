package dev.colonnade.internal.shape;

import java.io.Serial;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/// Elements on the heap, where they need no closing: as objects, or as arrays from which each is made anew when it is
/// asked for, so that the collector never has to move the many that are used once. Safe to share between threads.
///
/// It is one class for both, since a call through `List` would cost more than all the rest.
public final class HeapRows extends AbstractList<@Nullable Object> implements RandomAccess, Serializable {
    public static final HeapRows EMPTY = new HeapRows(new Object[0]);

    private final @Nullable Object[] objects;
    private final transient @Nullable RowMaker maker;

    /// Takes over the array.
    public HeapRows(@Nullable Object[] objects) {
        this.objects = objects;
        this.maker = null;
    }

    HeapRows(RowMaker maker) {
        this.objects = EMPTY.objects;
        this.maker = maker;
    }

    @Override
    public @Nullable Object get(int row) {
        return maker == null ? objects[row] : maker.get(row);
    }

    @Override
    public int size() {
        return maker == null ? objects.length : maker.count();
    }

    @Override
    public @Nullable Object[] toArray() {
        return maker == null ? objects.clone() : super.toArray();
    }

    /// Generated code stays in its JVM.
    @Serial
    private Object writeReplace() {
        return maker == null ? this : new HeapRows(toArray());
    }
}
