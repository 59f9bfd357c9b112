package dev.colonnade.internal.pipeline;

import dev.colonnade.Pair;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.ObjectColumnBuilder;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.shape.Encoder;
import dev.colonnade.internal.shape.RecordType;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Objects on their way into batches. It is full by rows or by bytes, so that large elements do not fill the heap.
final class ObjectBuffer {
    /// Weighing takes reflection, so one element stands for this many.
    private static final int WEIGH_EVERY = 32;

    private static final int REFERENCE_BYTES = 16;

    private final MemoryBudget memory;
    private final Encoder encoder;
    private @Nullable Object[] elements = new Object[WEIGH_EVERY];
    private int taken;
    private int count;
    private long bytesEach;
    private long room;

    ObjectBuffer(MemoryBudget memory) {
        this.memory = memory;
        this.encoder = new Encoder(memory);
        this.room = memory.batchBytes();
    }

    void add(@Nullable Object element) {
        if (count % WEIGH_EVERY == 0) {
            bytesEach = weigh(element, 2);
            elements = count < elements.length ? elements : Arrays.copyOf(elements, 2 * count);
        }
        elements[count++] = element;
        room -= bytesEach;
    }

    /// The bytes of variable size, roughly. Fixed ones are bounded by the number of rows.
    private static long weigh(@Nullable Object element, int depth) {
        return switch (element) {
            case null -> 0;
            case String text -> text.length();
            case Number _ -> 0;
            case Pair<?, ?> pair -> depth < 0 ? 0 : weigh(pair.key(), depth - 1) + weigh(pair.value(), depth - 1);
            case Record record -> depth < 0 ? 0 : weighComponents(record, depth - 1);
            case ArrayList<?> list -> (long) REFERENCE_BYTES * list.size();
            default -> element.getClass().isArray() ? (long) Integer.BYTES * Array.getLength(element) : 0;
        };
    }

    private static long weighComponents(Record record, int depth) {
        RecordType type = RecordType.of(record.getClass());
        long bytes = 0;
        for (int index = 0; index < type.components().size(); index++) {
            if (!type.components().get(index).getType().isPrimitive()
                    && type.whyNotColumnar().isEmpty()) {
                bytes += weigh(type.get(record, index), depth);
            }
        }
        return bytes;
    }

    boolean isEmpty() {
        return count == 0;
    }

    boolean isFull() {
        return count == Batch.MAX_ROWS || room <= 0;
    }

    /// Takes out the first elements, or all if they fit a batch. Nothing may be added until it is empty again.
    Rows takeColumns() {
        return advance(encoder.encodeSome(elements, taken, count));
    }

    /// Takes out all the elements, as a column of objects.
    Rows takeObjects() {
        try (var objects = new ObjectColumnBuilder(count, memory)) {
            for (int row = 0; row < count; row++) {
                objects.append(elements[row]);
            }
            return advance(new Rows(Shape.OBJECT, new Batch(count, List.of(objects.build()))));
        }
    }

    private Rows advance(Rows rows) {
        taken += rows.count();
        if (taken == count) {
            taken = 0;
            count = 0;
            room = memory.batchBytes();
        }
        return rows;
    }
}
