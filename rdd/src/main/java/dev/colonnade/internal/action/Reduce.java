package dev.colonnade.internal.action;

import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.Reducer;
import dev.colonnade.internal.kernels.group.Combiner;
import dev.colonnade.internal.kernels.group.Combining;
import dev.colonnade.internal.lift.Lifted;
import dev.colonnade.internal.pipeline.CalledResults;
import dev.colonnade.internal.pipeline.Pending;
import dev.colonnade.internal.pipeline.Sink;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.CombineFunction;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.plan.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Combines all elements into one. A partition's result has that one, or nothing if the partition is empty.
public record Reduce(CombineFunction function) implements Action<List<@Nullable Object>>, SelfContained {

    @Override
    public List<@Nullable Object> run(StepReader elements, Task task) {
        var total = new Total();
        elements.drainInto(
                first -> sink(first, elements, task, total),
                total::addAll,
                shape -> function.lift(shape, task) instanceof Combiner combiner && combiner.isFieldWise());
        return total.asList();
    }

    /// Combines the partitions' results, in order.
    public List<@Nullable Object> merge(List<List<@Nullable Object>> partitions) {
        var total = new Total();
        partitions.forEach(partition -> partition.forEach(total::add));
        return total.asList();
    }

    private final class Total {
        private boolean isPresent;
        private @Nullable Object value;

        void add(@Nullable Object element) {
            value = isPresent ? function.next(value, element) : function.first(element);
            isPresent = true;
        }

        void addAll(CalledResults elements) {
            if (!isPresent && elements.hasNext()) {
                add(elements.next());
            }
            value = elements.fold(value, function.lambda());
        }

        List<@Nullable Object> asList() {
            return isPresent ? Collections.singletonList(value) : List.of();
        }
    }

    private Sink sink(Pending first, StepReader elements, Task task, Total total) {
        Program program = first.program();
        return switch (function.lift(program.result().shape(), task)) {
            case Combiner combiner when combiner.isFieldWise() -> inLanes(program, combiner, task, total::add);
            case Combiner combiner -> new FoldingSink(first, combiner, task, total::add);
            case Combining.ByCalling(Lifted.Fallback why) -> {
                task.fallBack(function.name(), why);
                yield elements.objectSink(program, total::addAll);
            }
        };
    }

    private static Sink inLanes(Program program, Combiner combiner, Task task, Consumer<@Nullable Object> results) {
        List<Reducer.Term> terms = new ArrayList<>(combiner.terms(program.result()));
        terms.add(Reducer.Term.COUNT);
        return new ReducingSink(program, terms, task, bits -> {
            if (bits[bits.length - 1] > 0) {
                results.accept(combiner.toObject(bits));
            }
        });
    }
}
