package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.Buffer;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Builds an [ObjectColumn].
public final class ObjectColumnBuilder extends ColumnBuilder {
    private final List<@Nullable Object> objects;
    private final ValidityBuilder validity;

    public ObjectColumnBuilder(int expectedRows, MemoryBudget memory) {
        objects = new ArrayList<>(expectedRows);
        validity = new ValidityBuilder(memory);
    }

    @Override
    public int length() {
        return objects.size();
    }

    @Override
    long bytes() {
        return 0;
    }

    public void append(@Nullable Object object) {
        if (object == null) {
            validity.setNull(objects.size());
        }
        objects.add(object);
    }

    @Override
    public void append(Column source, int from, int to) {
        for (int row = from; row < to; row++) {
            append(source.isNull(row) ? null : source.object(row));
        }
    }

    @Override
    public ObjectColumn build() {
        Buffer bitmap = validity.build(objects.size());
        var column = bitmap == null
                ? new ObjectColumn(objects.toArray(), 0, objects.size(), Column.NO_NULLS, List.of())
                : new ObjectColumn(objects.toArray(), 0, objects.size(), bitmap.address(), List.of(bitmap));
        objects.clear();
        return column;
    }

    @Override
    public void close() {
        objects.clear();
        validity.close();
    }
}
