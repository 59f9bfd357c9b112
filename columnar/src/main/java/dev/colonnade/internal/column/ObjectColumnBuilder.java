package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.Buffer;
import dev.colonnade.internal.memory.HeapScale;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Builds an [ObjectColumn].
public final class ObjectColumnBuilder extends ColumnBuilder {
    private final int expectedRows;
    private @Nullable Object[] objects = {};
    private int length;

    /// The rows that came from columns whose sole class was known to be `sharedClass`.
    private int classifiedRows;

    private @Nullable Class<?> sharedClass;
    private final ValidityBuilder validity;
    private final HeapScale scale = new HeapScale();

    public ObjectColumnBuilder(int expectedRows, MemoryBudget memory) {
        this.expectedRows = expectedRows;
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

    /// A column of the first `rows` of `objects`.
    public static ObjectColumn copyOf(@Nullable Object[] objects, int rows, MemoryBudget memory) {
        try (var builder = new ObjectColumnBuilder(rows, memory)) {
            builder.objects = Arrays.copyOf(objects, rows, Object[].class);
            builder.length = rows;
            for (int row = 0; row < rows; row++) {
                if (objects[row] == null) {
                    builder.validity.setNull(row);
                }
            }
            return builder.build();
        }
    }

    @Override
    public int length() {
        return length;
    }

    /// About what the objects that came from other columns weigh.
    @Override
    long bytes() {
        return scale.bytes();
    }

    public void append(@Nullable Object object) {
        if (object == null) {
            validity.setNull(length);
        }
        reserve(1);
        objects[length++] = object;
    }

    private void reserve(int more) {
        if (length + more > objects.length) {
            objects = Arrays.copyOf(objects, Math.max(length + more, Math.max(expectedRows, 2 * length)));
        }
    }

    @Override
    public void append(Column source, int from, int to) {
        int start = length;
        if (source instanceof ObjectColumn all && !all.mayHaveNulls()) {
            reserve(to - from);
            all.copyTo(from, to, objects, length);
            length += to - from;
            sharedClass = start == 0 ? all.knownClass() : sharedClass;
            classifiedRows += all.knownClass() == sharedClass ? to - from : 0;
        } else {
            for (int row = from; row < to; row++) {
                append(source.isNull(row) ? null : source.object(row));
            }
        }
        if (from < to && classifiedRows == length && sharedClass != null && HeapScale.isFlat(sharedClass)) {
            scale.addLike(objects[0], to - from);
        } else {
            scale.addAll(row -> objects[row], start, length);
        }
    }

    @Override
    public ObjectColumn build() {
        Buffer bitmap = validity.build(length);
        @Nullable Object[] all = length == objects.length ? objects : Arrays.copyOf(objects, length);
        var column = bitmap == null
                ? new ObjectColumn(all, 0, length, Column.NO_NULLS, List.of())
                : new ObjectColumn(all, 0, length, bitmap.address(), List.of(bitmap));
        column.assumeClass(classifiedRows == length ? sharedClass : null);
        clear();
        return column;
    }

    private void clear() {
        objects = new Object[0];
        length = 0;
        classifiedRows = 0;
        sharedClass = null;
        scale.reset();
    }

    @Override
    public void close() {
        clear();
        validity.close();
    }
}
