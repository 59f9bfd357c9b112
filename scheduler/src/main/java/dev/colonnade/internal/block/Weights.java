package dev.colonnade.internal.block;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.ObjectColumn;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.memory.HeapScale;
import java.io.Serializable;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/// What the strings and objects of a batch weigh.
final class Weights {
    /// A shorter string counts as this long, so that most columns can be weighed without looking at their rows.
    private static final int LEAST_TEXT_BYTES = 16;

    private Weights() {}

    /// For each offset, the bytes before it. They follow from the elements alone: neither a column's encoding counts,
    /// nor what lies under a null.
    static long[] before(int[] offsets, Batch batch) {
        List<Column> variable = Lists.filter(
                batch.columns(), column -> column.type() == DataType.STRING || column.type() == DataType.OBJECT);

        long[] bytes = new long[offsets.length];
        for (int segment = 1; segment < offsets.length; segment++) {
            bytes[segment] = bytes[segment - 1];
            for (Column column : variable) {
                bytes[segment] += of(column, offsets[segment - 1], offsets[segment]);
            }
        }
        return bytes;
    }

    private static long of(Column column, int from, int to) {
        return switch (column) {
            case StringColumn strings -> ofText(column, from, to, strings, row -> row);
            case DictionaryColumn codes -> ofText(column, from, to, codes.entries(), codes::code);
            case ObjectColumn objects
            when from < to && !objects.mayHaveNulls() && HeapScale.isFlat(objects.soleClass()) ->
                (to - from) * of(objects.object(from));
            default -> ofObjects(column, from, to);
        };
    }

    private static long ofText(Column column, int from, int to, StringColumn texts, IntUnaryOperator textOfRow) {
        if (texts.longest() <= LEAST_TEXT_BYTES) {
            return (long) LEAST_TEXT_BYTES * (to - from);
        }
        long bytes = 0;
        for (int row = from; row < to; row++) {
            bytes += Math.max(LEAST_TEXT_BYTES, column.isNull(row) ? 0 : texts.byteLength(textOfRow.applyAsInt(row)));
        }
        return bytes;
    }

    private static long ofObjects(Column column, int from, int to) {
        Class<?> flat = null;
        long bytesOfFlat = 0;
        long bytes = 0;
        for (int row = from; row < to; row++) {
            Object object = column.isNull(row) ? null : column.object(row);
            if (object != null && object.getClass() == flat) {
                bytes += bytesOfFlat;
                continue;
            }
            long weight = of(object);
            bytes += weight;
            if (flat == null && object != null && HeapScale.isFlat(object.getClass())) {
                flat = object.getClass();
                bytesOfFlat = weight;
            }
        }
        return bytes;
    }

    /// An object that cannot be serialized is never copied, so reading it takes no memory.
    private static long of(@Nullable Object object) {
        return object instanceof Serializable || object instanceof Record ? HeapScale.weigh(object) : 0;
    }

    /// About how much of the heap the batch keeps alive.
    static long onHeap(Batch batch) {
        long bytes = 0;
        for (Column column : batch.columns()) {
            if (column instanceof ObjectColumn objects) {
                var scale = new HeapScale();
                scale.addAll(objects::object, 0, batch.rows());
                bytes += scale.bytes();
            }
        }
        return bytes;
    }
}
