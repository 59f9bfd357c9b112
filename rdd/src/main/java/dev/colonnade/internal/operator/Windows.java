package dev.colonnade.internal.operator;

import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.shape.Rows;
import org.jspecify.annotations.Nullable;

/// Gives elements in windows of a fixed number, wherever their batches end.
final class Windows implements RowReader {
    private final RowReader source;
    private final long length;
    private final MemoryBudget memory;
    private @Nullable Rows waiting;
    private long left;

    /// Borrows the source.
    Windows(RowReader source, long length, MemoryBudget memory) {
        this.source = source;
        this.length = length;
        this.memory = memory;
    }

    /// Starts the next window, unless no element is left.
    boolean startNext() {
        left = length;
        return peek() != null;
    }

    /// Null at the end of the window.
    @Override
    public @Nullable Rows next() {
        Rows rows = left == 0 ? null : peek();
        if (rows == null) {
            return null;
        }
        waiting = null;
        try (rows) {
            int count = (int) Math.min(left, rows.count());
            left -= count;
            if (count < rows.count()) {
                waiting = new Rows(rows.shape(), rows.batch().range(count, rows.count(), memory));
            }
            return new Rows(rows.shape(), rows.batch().slice(0, count));
        }
    }

    private @Nullable Rows peek() {
        waiting = waiting == null ? source.next() : waiting;
        return waiting;
    }

    @Override
    public void close() {
        if (waiting != null) {
            waiting.close();
            waiting = null;
        }
    }
}
