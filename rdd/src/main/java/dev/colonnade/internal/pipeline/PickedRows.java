package dev.colonnade.internal.pipeline;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.Gather;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Rows that are picked from some batches and put side by side, in batches that are cut by rows and by bytes.
public final class PickedRows implements RowReader {
    private final Shape shape;
    private final List<Part> parts = new ArrayList<>();
    private final int count;
    private final MemoryBudget memory;
    private int next;

    /// @param positions the row of `batch` for each row of the result, or null for all of them in order
    @SuppressWarnings("ArrayRecordComponent")
    public record Part(Batch batch, int @Nullable [] positions) {}

    /// Shares the batches, and borrows the first `count` of their positions until it is closed.
    ///
    /// @param shape has the columns of all the parts
    /// @param demand says which of them to gather
    public PickedRows(Shape shape, List<Part> parts, int count, Demand demand, MemoryBudget memory) {
        this.shape = shape;
        this.count = count;
        this.memory = memory;
        BitSet read = demand.of(shape);
        int first = 0;
        for (Part part : parts) {
            this.parts.add(new Part(
                    part.batch().prune(read.get(first, first + part.batch().width())), part.positions()));
            first += part.batch().width();
        }
    }

    public PickedRows(Rows source, int[] positions, int count, Demand demand, MemoryBudget memory) {
        this(source.shape(), List.of(new Part(source.batch(), positions)), count, demand, memory);
    }

    @Override
    public @Nullable Rows next() {
        if (next == count) {
            return null;
        }
        int length = Math.min(count - next, Batch.MAX_ROWS);
        List<Part> rest = new ArrayList<>();
        for (Part part : parts) {
            int[] positions = part.positions();
            if (positions != null) {
                positions = next == 0 ? positions : Arrays.copyOfRange(positions, next, next + length);
                length = Gather.fitting(part.batch(), positions, length, memory.batchBytes());
            }
            rest.add(new Part(part.batch(), positions));
        }
        try (var gathered = new Scope()) {
            List<Column> columns = new ArrayList<>();
            for (Part part : rest) {
                columns.addAll(gathered.add(gather(part, length)).columns());
            }
            next += length;
            return gathered.handOver(new Rows(shape, new Batch(length, columns)));
        }
    }

    private Batch gather(Part part, int length) {
        return part.positions() == null
                ? part.batch().range(next, next + length, memory)
                : Gather.rows(part.batch(), part.positions(), length, memory);
    }

    @Override
    public void close() {
        parts.forEach(part -> part.batch().close());
        parts.clear();
    }
}
