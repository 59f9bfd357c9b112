package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.kernels.sort.SortKey;
import dev.colonnade.internal.kernels.sort.TopRows;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Shapes;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/// The first `count` rows of a partition, in order.
record FirstRows(List<SortKey> order, int count) implements Operator, SelfContained {
    @Override
    public Elements open(Computation computation) {
        TopRows top = computation.own(new TopRows(order, count, computation.memory()));
        var shape = new AtomicReference<Shape>();
        StepReader input = computation.input(0, Demand.COLUMNS);
        input.rows().forEach(rows -> {
            shape.accumulateAndGet(rows.shape(), (known, next) -> known == null ? next : Shapes.union(known, next));
            rows.batch().forEachSlice(top::add);
        });
        computation.closeEarly(input);
        Shape known = shape.get();
        if (known == null) {
            return RowReader.EMPTY;
        }
        try (Batch first = top.finish()) {
            return RowReader.of(known, first.slices());
        }
    }

    @Override
    public @Nullable Shape shape(List<@Nullable Shape> inputs) {
        return inputs.getFirst();
    }

    @Override
    public double roughRows(double[] inputs) {
        return Math.min(count, inputs[0]);
    }

    @Override
    public String describe() {
        return "keep the first " + count + " in order";
    }
}
