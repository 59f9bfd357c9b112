package dev.colonnade.internal.action;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.Projector;
import dev.colonnade.internal.kernels.sort.SortKey;
import dev.colonnade.internal.kernels.sort.TopRows;
import dev.colonnade.internal.lift.EngineCode;
import dev.colonnade.internal.lift.Lifted;
import dev.colonnade.internal.pipeline.ObjectProjector;
import dev.colonnade.internal.pipeline.Sink;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Decoder;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shuffle.Ordering;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Gives the first `count` elements in an order, of which there is at least one.
@EngineCode
public record Top(String name, int count, Ordering ordering) implements Action<List<@Nullable Object>>, SelfContained {

    @Override
    public List<@Nullable Object> run(StepReader elements, Task task) {

        var best = new Best();
        elements.drainInto(
                first -> sink(first.program(), best, task), objects -> objects.forEachRemaining(best::offer));
        return best.cutBack();
    }

    private Sink sink(Program program, Best best, Task task) {
        Shape shape = program.result().shape();
        List<SortKey> keys = ordering.inColumns(shape).orElse(null);
        if (keys == null) {
            return new Challengers(program, best, task);
        }
        var projector = new Projector(program, task.kernels());
        var top = new TopRows(keys, count, task.memory());
        var isEmpty = new AtomicBoolean(true);
        Consumer<Batch> add = rows -> {
            top.add(rows);
            isEmpty.set(false);
        };
        return Sink.of(input -> projector.projectInto(input, add), projector, top)
                .andThen(() -> {
                    if (!isEmpty.get()) {
                        try (var rows = new Rows(shape, top.finish())) {
                            Arrays.stream(new Decoder().decode(rows)).forEach(best::offer);
                        }
                    }
                });
    }

    public List<@Nullable Object> merge(List<List<@Nullable Object>> partitions) {
        var best = new Best();
        partitions.forEach(partition -> partition.forEach(best::offer));
        return best.cutBack();
    }

    /// For an order that only a function knows. Compiled into a filter against the last element kept so far, it spares
    /// making objects of the many that lose.
    private final class Challengers implements Sink {
        private final Program program;
        private final Best best;
        private final Task task;
        private Sink filter;
        private long cutsSeen;

        Challengers(Program program, Best best, Task task) {
            this.program = program;
            this.best = best;
            this.task = task;
            this.filter = ObjectProjector.sink(program, task.kernels(), best::offer);
        }

        @Override
        public void add(Batch input) {
            input.forEachSlice(slice -> {
                filter.add(slice);
                if (best.cuts > cutsSeen) {
                    raiseTheBar(best.last());
                }
            });
        }

        private void raiseTheBar(@Nullable Object last) {
            Ordering order = ordering;
            switch (new RowStep.Filter(element -> order.rawCompare(element, last) < 0).fuse(program)) {
                case RowStep.Fused.Into(Program filtered) -> {
                    filter.close();
                    filter = ObjectProjector.sink(filtered, task.kernels(), best::offer);
                    cutsSeen = best.cuts;
                }
                case RowStep.Fused.Not(Lifted.Fallback why) -> {
                    task.fallBack(name, why);
                    cutsSeen = Long.MAX_VALUE;
                }
            }
        }

        @Override
        public void close() {
            filter.close();
        }
    }

    /// Candidates pile up until there are twice too many. After the first cut, most lose to the last one kept.
    private final class Best {
        private final List<@Nullable Object> candidates = new ArrayList<>();
        private long cuts;

        void offer(@Nullable Object element) {
            if (cuts == 0 || ordering.compare(element, last()) < 0) {
                candidates.add(element);
                if (candidates.size() >= 2L * count) {
                    cutBack();
                    cuts++;
                }
            }
        }

        @Nullable
        Object last() {
            return candidates.get(count - 1);
        }

        List<@Nullable Object> cutBack() {
            candidates.sort(ordering);
            candidates
                    .subList(Math.min(count, candidates.size()), candidates.size())
                    .clear();
            return candidates;
        }
    }
}
