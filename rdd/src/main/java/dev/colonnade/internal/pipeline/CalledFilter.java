package dev.colonnade.internal.pipeline;

import dev.colonnade.internal.kernels.UserCodeException;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// A filter that has to be called, between steps that work on columns. Its function is shown objects of just the
/// components that it can see, and the rows that pass are gathered, so no object is ever taken apart again.
final class CalledFilter {
    private final RowStep.Filter filter;
    private final LambdaCalls calls;
    private final Task task;
    private final Map<Shape, Optional<BitSet>> seen = new HashMap<>();
    private final Answers answers = new Answers();

    CalledFilter(RowStep.Filter filter, Task task) {
        this.filter = filter;
        this.calls = new LambdaCalls(
                new Fusion(List.of(new RowStep.Map(filter.name(), filter.lambda()))), Demand.COUNT, task);
        this.task = task;
    }

    /// The rows that pass, to be read before the next call. If the function fails, those before that row come first,
    /// since a later step may fail on one of them.
    RowReader apply(Rows rows) {
        BitSet components = seen.computeIfAbsent(
                        rows.shape(), shape -> Optional.ofNullable(Fusion.seenBy(filter.lambda(), shape)))
                .orElse(null);
        answers.reset(rows.count());
        try {
            calls.start(rows, 0, components).drain(Outlet.of(answers), null);
            return passed(rows);
        } catch (UserCodeException failure) {
            return passed(rows).thenThrow(failure);
        }
    }

    private RowReader passed(Rows rows) {
        return new PickedRows(rows, answers.positions, answers.passed, Demand.COLUMNS, task.memory());
    }

    private static final class Answers implements Consumer<@Nullable Object> {
        private int[] positions = {};
        private int row;
        private int passed;

        void reset(int rows) {
            positions = positions.length < rows ? new int[rows] : positions;
            row = 0;
            passed = 0;
        }

        @Override
        public void accept(@Nullable Object answer) {
            positions[passed] = row++;
            passed += RowStep.Filter.passes(answer) ? 1 : 0;
        }
    }
}
