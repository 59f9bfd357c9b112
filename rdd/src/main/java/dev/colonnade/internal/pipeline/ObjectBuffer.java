package dev.colonnade.internal.pipeline;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.ObjectColumnBuilder;
import dev.colonnade.internal.memory.HeapScale;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.shape.Encoder;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Objects on their way into batches. It is full by rows or by bytes, so that large elements do not fill the heap.
final class ObjectBuffer {
    private final long maxBytes;
    private final HeapScale scale = new HeapScale();
    private final MemoryBudget memory;
    private final Encoder encoder;
    private @Nullable Object[] elements = new Object[32];
    private int taken;
    private int count;

    ObjectBuffer(MemoryBudget memory) {
        this.memory = memory;
        this.encoder = new Encoder(memory);
        this.maxBytes = memory.batchBytes();
    }

    void add(@Nullable Object element) {
        if (count == elements.length) {
            elements = Arrays.copyOf(elements, 2 * count);
        }
        elements[count++] = element;
        scale.add(element);
    }

    boolean isEmpty() {
        return count == 0;
    }

    boolean isFull() {
        return count == Batch.MAX_ROWS || scale.bytes() >= maxBytes;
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
            scale.reset();
        }
        return rows;
    }
}
