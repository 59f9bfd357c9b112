package dev.colonnade.internal.ml.output;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.Constants;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Gives each feature of the sparse blocks a column.
record Expand(int kept, List<Block> blocks, List<Field> fields) implements Operator {
    @Override
    public Elements open(Computation computation) {
        RowReader input =
                computation.input(0, computation.demand().readingAll()).rows();
        Shape shape = Field.rowShape(fields);
        return (RowReader) () -> {
            try (Rows rows = input.next()) {
                return rows == null ? null : new Rows(shape, expand(rows.batch(), computation.memory()));
            }
        };
    }

    private Batch expand(Batch batch, MemoryBudget memory) {
        try (var scope = new Scope()) {
            List<Column> columns = new ArrayList<>(batch.columns().subList(0, kept));
            int first = kept;
            for (Block block : blocks) {
                var own = new Batch(batch.rows(), batch.columns().subList(first, first + block.columns()));
                columns.addAll((block.isSparse() ? scope.add(scatter(own, block.width(), memory)) : own).columns());
                first += block.columns();
            }
            return new Batch(batch.rows(), columns).share();
        }
    }

    private static Batch scatter(Batch entries, int width, MemoryBudget memory) {
        int rows = entries.rows();
        Batch dense = Batch.generate(rows, width, _ -> Constants.column(DataType.DOUBLE, 0L, rows, memory));
        long[] targets = dense.columns().stream().mapToLong(Expand::values).toArray();
        for (int entry = 0; entry < entries.width(); entry += 2) {
            add(values(entries.column(entry)), values(entries.column(entry + 1)), rows, targets);
        }
        return dense;
    }

    private static void add(long indices, long values, int rows, long[] targets) {
        for (int row = 0; row < rows; row++) {
            int index = OffHeap.getInt(indices + 4L * row);
            if (index >= 0) {
                long target = targets[index] + 8L * row;
                OffHeap.putDouble(target, OffHeap.getDouble(target) + OffHeap.getDouble(values + 8L * row));
            }
        }
    }

    private static long values(Column column) {
        return ((FixedColumn) column).values();
    }

    @Override
    public Shape shape(List<@Nullable Shape> inputs) {
        return Field.rowShape(fields);
    }

    @Override
    public double roughRows(double[] inputs) {
        return inputs[0];
    }

    @Override
    public String describe() {
        return "expand the sparse features";
    }
}
