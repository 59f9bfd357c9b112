package dev.colonnade.internal.operator;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.SequenceColumn;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// Pairs each element with a number, which starts at its partition's own and goes up by `step`.
public record Numbering(List<Long> starts, long step) implements Operator {
    private static final Shape NUMBER = new Shape.Scalar(DataType.LONG, Long.class, false);

    @Override
    public Elements open(Computation computation) {
        Demand demand = computation.demand();
        RowReader elements = computation
                .input(
                        0,
                        demand.reading(shape -> demand.of(Pairs.of(shape, NUMBER))
                                .get(0, shape.columnTypes().size())))
                .rows();
        var next = new AtomicLong(starts.get(computation.partition()));
        return (RowReader) () -> {
            try (Rows rows = elements.next()) {
                if (rows == null) {
                    return null;
                }
                try (Column numbers =
                        numbers(next.getAndAdd(step * rows.count()), rows.count(), computation.memory())) {
                    return new Rows(Pairs.of(rows.shape(), NUMBER), rows.batch().with(List.of(numbers)));
                }
            }
        };
    }

    private Column numbers(long first, int count, MemoryBudget memory) {
        if (step == 1) {
            return new SequenceColumn(first, count);
        }
        var numbers = FixedColumn.allocate(DataType.LONG, count, memory);
        for (int row = 0; row < count; row++) {
            DataType.LONG.write(numbers.values(), row, first + step * row);
        }
        return numbers;
    }

    @Override
    public @Nullable Shape shape(List<@Nullable Shape> inputs) {
        return Pairs.ofKnown(inputs.getFirst(), NUMBER);
    }

    @Override
    public double roughRows(double[] inputs) {
        return inputs[0];
    }

    @Override
    public String describe() {
        return "number the elements";
    }
}
