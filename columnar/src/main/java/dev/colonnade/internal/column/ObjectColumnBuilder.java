package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.Buffer;
import dev.colonnade.internal.memory.HeapScale;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Builds an [ObjectColumn].
public final class ObjectColumnBuilder extends ColumnBuilder {
    private final List<@Nullable Object> objects;
    private final ValidityBuilder validity;
    private final HeapScale scale = new HeapScale();

    public ObjectColumnBuilder(int expectedRows, MemoryBudget memory) {
        objects = new ArrayList<>(expectedRows);
        validity = new ValidityBuilder(memory);
    }

    /// A column of what `object` gives for each row.
    public static ObjectColumn generate(int rows, IntFunction<@Nullable Object> object, MemoryBudget memory) {
        try (var builder = new ObjectColumnBuilder(rows, memory)) {
            for (int row = 0; row < rows; row++) {
                builder.append(object.apply(row));
            }
            return builder.build();
        }
    }

    @Override
    public int length() {
        return objects.size();
    }

    /// About what the objects that came from other columns weigh.
    @Override
    long bytes() {
        return scale.bytes();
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
            Object object = source.isNull(row) ? null : source.object(row);
            append(object);
            scale.add(object);
        }
    }

    @Override
    public ObjectColumn build() {
        Buffer bitmap = validity.build(objects.size());
        var column = bitmap == null
                ? new ObjectColumn(objects.toArray(), 0, objects.size(), Column.NO_NULLS, List.of())
                : new ObjectColumn(objects.toArray(), 0, objects.size(), bitmap.address(), List.of(bitmap));
        objects.clear();
        scale.reset();
        return column;
    }

    @Override
    public void close() {
        objects.clear();
        scale.reset();
        validity.close();
    }
}
