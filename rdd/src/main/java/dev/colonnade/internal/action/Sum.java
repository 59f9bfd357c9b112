package dev.colonnade.internal.action;

import dev.colonnade.internal.expr.Bits;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.Reducer;
import dev.colonnade.internal.kernels.loop.Reduction;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.plan.Task;
import java.util.List;

/// Adds up doubles.
public record Sum() implements Action<Double>, SelfContained {

    @Override
    public Double run(StepReader elements, Task task) {
        double[] sum = {0};
        elements.drainInto(first -> {
            Program doubles = Doubles.of(first.program());
            var term = new Reducer.Term(Reduction.SUM, ((Value.Scalar) doubles.result()).expr());
            return new ReducingSink(doubles, List.of(term), task, bits -> sum[0] += Bits.toDouble(bits[0]));
        });
        return sum[0];
    }
}
