package dev.colonnade.internal.ml.feature;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.kernels.Multiplier;
import dev.colonnade.internal.kernels.dense.LinearMap;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Tuple;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Takes rows that end with the inputs of a map, and gives them with its outputs instead.
record Multiply(LinearMap map) implements Operator {
    @Override
    public Elements open(Computation computation) {
        Demand demand = computation.demand();
        RowReader input = computation
                .input(0, demand.reading(shape -> read(shape, demand)))
                .rows();
        Multiplier multiplier =
                computation.own(new Multiplier(map, computation.task().kernels()));
        return (RowReader) () -> {
            try (Rows rows = input.next()) {
                return rows == null ? null : new Rows(after(rows.shape()), multiply(rows.batch(), multiplier));
            }
        };
    }

    private BitSet read(Shape shape, Demand demand) {
        int width = shape.columnTypes().size();
        BitSet read = demand.of(after(shape)).get(0, width - map.inputs());
        read.set(width - map.inputs(), width);
        return read;
    }

    private Batch multiply(Batch batch, Multiplier multiplier) {
        int first = batch.width() - map.inputs();
        try (Batch outputs =
                multiplier.multiply(new Batch(batch.rows(), batch.columns().subList(first, batch.width())))) {
            return new Batch(batch.rows(), batch.columns().subList(0, first)).with(outputs.columns());
        }
    }

    private Shape after(Shape before) {
        List<Shape> fields = ((Shape.Struct) before).fields();
        return Tuple.shape(Stream.concat(
                        fields.stream().limit(fields.size() - map.inputs()),
                        Collections.nCopies(map.outputs(), fields.getLast()).stream())
                .toList());
    }

    @Override
    public @Nullable Shape shape(List<@Nullable Shape> inputs) {
        Shape before = inputs.getFirst();
        return before == null ? null : after(before);
    }

    @Override
    public double roughRows(double[] inputs) {
        return inputs[0];
    }

    @Override
    public String describe() {
        return "multiply by a matrix of " + map.inputs() + " by " + map.outputs();
    }
}
