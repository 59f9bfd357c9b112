package dev.colonnade.internal.shape;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Values whose number is known only at run time: a table's row, or its key. It is a [Shape.Struct] like a record, so
/// every operator takes it.
public final class Tuple implements Serializable {
    private final @Nullable Object[] values;

    /// Takes over the array.
    public Tuple(@Nullable Object... values) {
        this.values = values;
    }

    public static Shape.Struct shape(List<Shape> fields) {
        return new Shape.Struct(Tuple.class, fields, false);
    }

    public int size() {
        return values.length;
    }

    public @Nullable Object get(int index) {
        return values[index];
    }

    public List<@Nullable Object> values() {
        return Collections.<@Nullable Object>unmodifiableList(Arrays.<@Nullable Object>asList(values));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tuple that && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return Arrays.toString(values);
    }
}
