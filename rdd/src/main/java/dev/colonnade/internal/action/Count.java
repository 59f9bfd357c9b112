package dev.colonnade.internal.action;

import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.Reducer;
import dev.colonnade.internal.pipeline.CalledResults;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.plan.Task;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/// Counts elements without computing them. Filters still run, and so do the guards of maps.
public record Count() implements Action<Long>, SelfContained {

    @Override
    public Demand demand() {
        return Demand.COUNT;
    }

    @Override
    public Long run(StepReader elements, Task task) {
        var count = new AtomicLong();
        elements.drainInto(
                first -> {
                    Program program = first.program();
                    return program.keep().isTrue() && program.guards().isEmpty()
                            ? input -> count.addAndGet(input.rows())
                            : new ReducingSink(
                                    program, List.of(Reducer.Term.COUNT), task, bits -> count.addAndGet(bits[0]));
                },
                objects -> count.addAndGet(count(objects)));
        return count.get();
    }

    private static long count(CalledResults objects) {
        long[] count = {0};
        objects.forEachRemaining(_ -> count[0]++);
        return count[0];
    }
}
