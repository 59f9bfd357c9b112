package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/// Joins pieces of batches into one. After [#build] it is empty, and can build another.
public final class BatchBuilder implements Resource {
    private final ColumnBuilder[] columns;
    private int rows;

    /// Strings come out plain.
    public BatchBuilder(List<DataType> types, int expectedRows, MemoryBudget memory) {
        this(types, _ -> false, Recodings.NONE, expectedRows, memory);
    }

    /// Strings in the columns that `mayBeCoded` stay codes, if all their pieces can be translated to one dictionary.
    public BatchBuilder(
            List<DataType> types, IntPredicate mayBeCoded, Recodings recodings, int expectedRows, MemoryBudget memory) {

        columns = new ColumnBuilder[types.size()];
        Arrays.setAll(
                columns,
                index -> mayBeCoded.test(index) && types.get(index) == DataType.STRING
                        ? new CodedColumnBuilder(recodings, expectedRows, memory)
                        : ColumnBuilder.of(types.get(index), expectedRows, memory));
    }

    /// Takes over a builder for each column.
    public BatchBuilder(List<ColumnBuilder> columns) {
        this.columns = columns.toArray(ColumnBuilder[]::new);
    }

    public int rows() {
        return rows;
    }

    /// The [Batch#bytes] of the rows so far with plain strings, or a little more if some are codes. Objects count
    /// by their weight on the heap.
    public long bytes() {
        long bytes = 0;
        for (ColumnBuilder column : columns) {
            bytes += column.bytes();
        }
        return bytes;
    }

    /// Appends the rows of `source` from `from` up to `to`.
    public void append(Batch source, int from, int to) {
        if (from == to) {
            return;
        }
        for (int index = 0; index < columns.length; index++) {
            columns[index].append(source.column(index), from, to);
        }
        rows += to - from;
    }

    /// What an empty builder would build from these rows alone, with views of the columns that it would only copy.
    public Batch buildFrom(Batch source, int from, int to) {
        return Batch.generate(to - from, columns.length, index -> {
            Column column = source.column(index);
            if (column.canSliceAt(from) && columns[index].leavesAsItIs(column)) {
                return column.slice(from, to - from);
            }
            columns[index].append(column, from, to);
            return columns[index].build();
        });
    }

    public Batch build() {
        Batch batch = Batch.generate(rows, columns.length, index -> columns[index].build());
        rows = 0;
        return batch;
    }

    @Override
    public void close() {
        for (ColumnBuilder column : columns) {
            column.close();
        }
    }
}
