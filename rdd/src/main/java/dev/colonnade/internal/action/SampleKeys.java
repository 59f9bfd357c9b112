package dev.colonnade.internal.action;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.Projector;
import dev.colonnade.internal.pipeline.ObjectProjector;
import dev.colonnade.internal.pipeline.Sink;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shuffle.KeyRanges;
import dev.colonnade.internal.shuffle.KeySampler;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Samples the keys of pairs, to cut them into ranges.
public record SampleKeys(int wanted) implements Action<List<KeyRanges.Sampled>>, SelfContained {
    @Override
    public List<KeyRanges.Sampled> run(StepReader elements, Task task) {
        var sampler = new KeySampler(wanted, task.memory());
        elements.drainInto(first -> {
            Program program = first.program();
            // Without a filter, only the rows that are picked need computing. The job that follows finds any fault.
            boolean picksFirst = program.keep().isTrue();
            var keys = new ObjectProjector(
                    picksFirst ? program : Program.identity(program.result().shape()),
                    task.kernels().onCpu());
            var kept = new Projector(program, task.kernels());
            Consumer<Batch> sample = rows -> sampler.add(rows, picked -> {
                List<@Nullable Object> found = new ArrayList<>();
                keys.forEach(picked, pair -> found.add(Pairs.cast(pair).key()));
                return found;
            });
            return Sink.of(picksFirst ? sample : input -> kept.projectInto(input, sample), keys, kept);
        });
        return sampler.sample();
    }
}
