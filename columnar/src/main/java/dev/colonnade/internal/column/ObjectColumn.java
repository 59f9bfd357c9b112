package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.Resource;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Any Java objects, on the heap. A null row holds `null`, unless a view has changed the validity.
public final class ObjectColumn extends Column {
    private final @Nullable Object[] objects;
    private final int first;

    private @Nullable ObjectColumn whole;
    private volatile @Nullable Class<?> soleClass;

    ObjectColumn(@Nullable Object[] objects, int first, int length, long validity, List<? extends Resource> owned) {
        super(DataType.OBJECT, length, validity, owned);
        this.objects = objects;
        this.first = first;
    }

    @Override
    public @Nullable Object object(int row) {
        return objects[first + row];
    }

    /// The objects, whatever their validity.
    public @Nullable Object[] toArray() {
        return Arrays.copyOfRange(objects, first, first + length());
    }

    /// The exact class of every object, or `Object` if there are nulls or several. It is found once, for the whole
    /// column that this may be a slice of, and spares those who ask a visit to each object.
    public Class<?> soleClass() {
        if (whole != null) {
            return whole.soleClass();
        }
        Class<?> known = soleClass;
        if (known == null) {
            soleClass = known = findSoleClass();
        }
        return known;
    }

    private Class<?> findSoleClass() {
        Class<?> type = length() == 0 ? Object.class : classAt(0);
        for (int row = 1; row < length(); row++) {
            if (classAt(row) != type) {
                return Object.class;
            }
        }
        return type;
    }

    private Class<?> classAt(int row) {
        Object object = object(row);
        return object == null ? Object.class : object.getClass();
    }

    /// The [#soleClass], if that needs no scan.
    @Nullable
    Class<?> knownClass() {
        return whole != null ? whole.knownClass() : soleClass;
    }

    void assumeClass(@Nullable Class<?> type) {
        soleClass = type == Object.class ? null : type;
    }

    void copyTo(int from, int to, @Nullable Object[] target, int at) {
        System.arraycopy(objects, first + from, target, at, to - from);
    }

    @Override
    public long bytes() {
        return 0;
    }

    @Override
    Column view(int from, int length, long validity, List<Column> owned) {
        var view = new ObjectColumn(objects, first + from, length, validity, owned);
        view.whole = this;
        return view;
    }
}
