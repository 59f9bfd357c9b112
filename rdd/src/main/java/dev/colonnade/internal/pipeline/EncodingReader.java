package dev.colonnade.internal.pipeline;

import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.shape.Rows;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/// Objects as columns, a batch at a time.
public final class EncodingReader implements RowReader {
    private final Iterator<?> elements;
    private final ObjectBuffer buffer;

    public EncodingReader(Iterator<?> elements, MemoryBudget memory) {
        this.elements = elements;
        this.buffer = new ObjectBuffer(memory);
    }

    @Override
    public @Nullable Rows next() {
        if (buffer.isEmpty()) {
            while (!buffer.isFull() && elements.hasNext()) {
                buffer.add(elements.next());
            }
        }
        return buffer.isEmpty() ? null : buffer.takeColumns();
    }
}
