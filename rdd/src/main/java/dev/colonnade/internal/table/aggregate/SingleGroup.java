package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.Reducer;
import dev.colonnade.internal.kernels.group.Combiner;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shuffle.Grouping;
import java.util.List;

/// Combines pairs whose keys are all the same, in lanes. There is a group even if no row was kept.
final class SingleGroup implements Grouping {
    private final Shape shape;
    private final Reducer reducer;
    private final MemoryBudget memory;

    /// @param pairs has keys without columns, and values that are never null
    /// @param combiner is field-wise
    SingleGroup(Program pairs, Combiner combiner, KernelContext context) {
        this.shape = pairs.result().shape();
        this.reducer = new Reducer(pairs, combiner.terms(Pairs.value(pairs.result())), context);
        this.memory = context.memory();
    }

    @Override
    public void expect(long rows) {}

    @Override
    public void add(Batch input) {
        reducer.add(input);
    }

    @Override
    public int hashedGroups() {
        return 0;
    }

    @Override
    public boolean isShortOfMemory() {
        return false;
    }

    @Override
    public RowReader drain() {
        long[] totals = reducer.finish();
        List<DataType> types = shape.columnTypes();
        try (Batch row = Batch.generate(1, totals.length, index -> {
            var column = FixedColumn.allocate(types.get(index), 1, memory);
            column.type().write(column.values(), 0, totals[index]);
            return column;
        })) {
            return RowReader.of(shape, row.slices());
        }
    }

    @Override
    public RowReader drainInOrder() {
        return drain();
    }

    @Override
    public void close() {
        reducer.close();
    }
}
