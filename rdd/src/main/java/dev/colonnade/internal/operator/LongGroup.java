package dev.colonnade.internal.operator;

import dev.colonnade.internal.shape.HeapRows;
import java.io.Serial;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/// A group whose values are made as they are read. It can do all that a short group's `ArrayList` can, by becoming one
/// when it is changed or stored.
final class LongGroup extends AbstractList<@Nullable Object> implements RandomAccess, Serializable {
    private List<@Nullable Object> values;

    LongGroup(HeapRows values) {
        this.values = values;
    }

    /// For Kryo, which fills an empty collection.
    LongGroup() {
        this(HeapRows.EMPTY);
    }

    @Override
    public @Nullable Object get(int index) {
        return values.get(index);
    }

    @Override
    public int size() {
        return values.size();
    }

    @Override
    public @Nullable Object set(int index, @Nullable Object value) {
        return changeable().set(index, value);
    }

    @Override
    public void add(int index, @Nullable Object value) {
        changeable().add(index, value);
    }

    @Override
    public @Nullable Object remove(int index) {
        return changeable().remove(index);
    }

    private List<@Nullable Object> changeable() {
        if (values instanceof HeapRows) {
            values = new ArrayList<>(values);
        }
        return values;
    }

    @Serial
    private Object writeReplace() {
        return new ArrayList<>(values);
    }
}
