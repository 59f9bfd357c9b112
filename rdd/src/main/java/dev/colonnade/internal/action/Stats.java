package dev.colonnade.internal.action;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.kernels.Moments;
import dev.colonnade.internal.kernels.MomentsReducer;
import dev.colonnade.internal.pipeline.Sink;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.plan.Task;
import java.util.ArrayList;
import java.util.List;

/// Takes the moments of doubles.
public record Stats() implements Action<Moments>, SelfContained {

    @Override
    public Moments run(StepReader elements, Task task) {
        List<Moments> parts = new ArrayList<>();
        elements.drainInto(
                first -> new MomentsSink(new MomentsReducer(Doubles.of(first.program()), task.kernels()), parts));
        return parts.stream().reduce(Moments.NONE, Moments::merge);
    }

    private record MomentsSink(MomentsReducer reducer, List<Moments> parts) implements Sink {
        @Override
        public void add(Batch input) {
            reducer.add(input);
        }

        @Override
        public void finish() {
            parts.add(reducer.total());
        }

        @Override
        public void close() {
            reducer.close();
        }
    }
}
