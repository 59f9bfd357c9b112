package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.Projector;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.table.Lowered;
import dev.colonnade.internal.table.term.Typed;
import dev.colonnade.internal.table.term.Types;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/// Gives the aggregates of no rows if its input has no row: null where that is allowed, and otherwise a count of zero.
record OneRowAtLeast(List<Field> fields) implements Operator, SelfContained {
    @Override
    public Elements open(Computation computation) {
        RowReader input =
                computation.input(0, computation.demand().readingAll()).rows();
        var isFirst = new AtomicBoolean(true);
        return (RowReader) () -> {
            Rows rows = input.next();
            return isFirst.getAndSet(false) && rows == null ? ofNoRows(computation.task()) : rows;
        };
    }

    private Rows ofNoRows(Task task) {
        Value row = Lowered.tuple(fields.stream()
                .map(field -> new Typed(
                                field.type(), Exprs.zero(Types.computedAs(field.type())), Exprs.of(!field.nullable()))
                        .stored())
                .toList());
        try (var constants = new Projector(
                new Program(Exprs.TRUE, List.of(), row), task.kernels().onCpu())) {
            return new Rows(row.shape(), constants.project(new Batch(1, List.of())));
        }
    }

    @Override
    public Shape shape(List<@Nullable Shape> inputs) {
        return Field.rowShape(fields);
    }

    @Override
    public double roughRows(double[] inputs) {
        return 1;
    }

    @Override
    public String describe() {
        return "one row, also for no input";
    }
}
