package dev.colonnade.internal.operator;

import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.shape.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Gives a partition's rows as they arrive, in map order.
public record ReadShuffle() implements Operator {
    @Override
    public Elements open(Computation computation) {
        return computation.pile(0).read(computation.task());
    }

    @Override
    public @Nullable Shape shape(List<@Nullable Shape> inputs) {
        return inputs.getFirst();
    }

    @Override
    public double roughRows(double[] inputs) {
        return inputs[0];
    }

    @Override
    public String describe() {
        return "read";
    }
}
