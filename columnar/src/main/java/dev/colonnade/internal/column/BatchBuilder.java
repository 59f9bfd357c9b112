package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import java.util.List;

/// Joins pieces of batches into one. After [#build] it is empty, and can build another.
public final class BatchBuilder implements Resource {
    private final List<ColumnBuilder> columns;
    private final List<DataType> types;
    private int rows;

    public BatchBuilder(List<DataType> types, int expectedRows, MemoryBudget memory) {
        this.types = List.copyOf(types);
        columns = types.stream()
                .map(type -> ColumnBuilder.of(type, expectedRows, memory))
                .toList();
    }

    public int rows() {
        return rows;
    }

    /// The [Batch#bytes] of what [#build] would give, whose strings are plain.
    public long bytes() {
        long bytes = 0;
        for (int index = 0; index < columns.size(); index++) {
            bytes += columns.get(index) instanceof StringColumnBuilder strings
                    ? DataType.INT.bytes(rows) + strings.size()
                    : types.get(index).bytes(rows);
        }
        return bytes;
    }

    /// Appends the rows of `source` from `from` up to `to`.
    public void append(Batch source, int from, int to) {
        if (from == to) {
            return;
        }
        for (int index = 0; index < columns.size(); index++) {
            columns.get(index).append(source.column(index), from, to);
        }
        rows += to - from;
    }

    public Batch build() {
        Batch batch =
                Batch.generate(rows, columns.size(), index -> columns.get(index).build());
        rows = 0;
        return batch;
    }

    @Override
    public void close() {
        columns.forEach(ColumnBuilder::close);
    }
}
