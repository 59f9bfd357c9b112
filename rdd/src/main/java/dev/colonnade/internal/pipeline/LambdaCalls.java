package dev.colonnade.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.kernels.UserCodeException;
import dev.colonnade.internal.lift.Lifted;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.plan.UserCode;
import dev.colonnade.internal.shape.Decoder;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Shapes;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Calls the lambdas of a task that could not be lifted. Neighbouring ones hand each object straight to the next, and
/// only what comes out of the last is put into columns again.
final class LambdaCalls {
    /// Batches start small and double, so that `take` calls a lambda little more often than it must.
    private static final int FIRST_BATCH_ROWS = 4;

    /// Whoever pulls objects may be slow with each, so cancellation is noticed more often than once a batch.
    private static final int PULLS_BETWEEN_CHECKS = 64;

    private final Fusion fusion;
    private final RowStep[] steps;
    private boolean ownsSteps;
    private final Demand demand;
    private final Task task;
    private final Decoder decoder = new Decoder();
    private final Map<Integer, ObjectBuffer> bufferAtStep = new HashMap<>();
    private int batchRows;
    private int pulled;

    LambdaCalls(Fusion fusion, Demand demand, Task task) {
        this.fusion = fusion;
        this.steps = fusion.steps().toArray(RowStep[]::new);
        this.demand = demand;
        this.task = task;
        this.batchRows = demand.mayStopEarly() ? FIRST_BATCH_ROWS : Batch.MAX_ROWS;
    }

    /// Calls a step that could not be lifted for this input.
    ///
    /// @param seen see [Fusion.Segment#seen]
    Run start(Rows input, int step, @Nullable BitSet seen) {
        return new Run(
                Arrays.asList(seen == null ? decoder.decode(input) : decoder.decode(input, seen))
                        .iterator(),
                step,
                step + 1);
    }

    /// Calls as many of the first steps as are better called, which may be none.
    Run start(ObjectReader input) {
        var run = new Run(input, 0, 0);
        run.hasStableInput = input.isStable();
        return run;
    }

    /// Elements that have yet to take the steps from `step`: the input, or what a `flatMap` gave.
    private record Waiting(
            Iterator<?> elements, int step, @Nullable Waiting under) {}

    /// The calls for some input.
    final class Run implements RowReader {
        private @Nullable Waiting waiting;
        private int end;
        private boolean endIsSettled;
        private boolean hasStableInput;
        private boolean hasResult;
        private @Nullable Object result;
        private @Nullable ObjectBuffer buffer;
        private @Nullable UserCodeException failure;

        private Run(Iterator<?> input, int step, int end) {
            if (!ownsSteps) {
                Arrays.setAll(steps, index -> steps[index].forOneTask());
                ownsSteps = true;
            }
            this.waiting = new Waiting(input, step, null);
            this.end = end;
        }

        /// The step that the elements read from here go on to.
        int end() {
            return end;
        }

        /// The results one by one, if they turn out to have taken every step.
        Optional<ObjectReader> asFinalObjects() {
            ObjectReader objects = new ObjectReader() {
                @Override
                public boolean hasNext() {
                    try {
                        while (!hasResult && waiting != null) {
                            if (++pulled % PULLS_BETWEEN_CHECKS == 0) {
                                task.checkNotCancelled();
                            }
                            takeOne();
                        }
                        return hasResult;

                    } catch (Throwable e) {
                        throw UserCode.failure(e);
                    }
                }

                @Override
                public @Nullable Object next() {
                    if (!hasNext()) {
                        throw new NoSuchElementException();
                    }
                    hasResult = false;
                    return result;
                }
            };
            return buffer == null && objects.hasNext() && end == steps.length ? Optional.of(objects) : Optional.empty();
        }

        /// Gives the results before a failure first, since they may be all that is wanted.
        @Override
        public @Nullable Rows next() {
            while ((buffer == null || buffer.isEmpty()) && failure == null && (hasResult || waiting != null)) {
                task.checkNotCancelled();
                fill();
                batchRows = Math.min(2 * batchRows, Batch.MAX_ROWS);
            }
            if (buffer != null && !buffer.isEmpty()) {
                return end == steps.length && demand.takesObjects() ? buffer.takeObjects() : buffer.takeColumns();
            }
            if (failure != null) {
                throw failure;
            }
            return null;
        }

        /// Limits the elements that go in, not those that come out: a filter may drop the rest of an endless iterator.
        private void fill() {
            try {
                for (int taken = 0; taken < batchRows && (hasResult || waiting != null); taken++) {
                    if (!hasResult) {
                        takeOne();
                    }
                    if (hasResult && bufferResult().isFull()) {
                        return;
                    }
                }
            } catch (Throwable e) {
                failure = UserCode.failure(e);
            }
        }

        private ObjectBuffer bufferResult() {
            if (buffer == null) {
                buffer = bufferAtStep.computeIfAbsent(end, _ -> new ObjectBuffer(task.memory()));
            }
            buffer.add(result);
            hasResult = false;
            return buffer;
        }

        /// Takes the next waiting element as far as it goes.
        @SuppressWarnings("ReferenceEquality") // DROPPED is a marker, and an element's own equals must not run.
        private void takeOne() throws Exception {
            Waiting next = waiting;
            while (next != null && !next.elements().hasNext()) {
                waiting = next = next.under();
            }
            if (next == null) {
                return;
            }
            Object element = next.elements().next();
            for (int step = next.step(); step < end || extendsTo(element); step++) {
                element = steps[step].call(element);
                if (element == RowStep.DROPPED) {
                    return;
                }
                if (steps[step] instanceof RowStep.FlatMap) {
                    waiting = new Waiting((Iterator<?>) requireNonNull(element), step + 1, next);
                    return;
                }
            }
            result = element;
            hasResult = true;
        }

        /// Takes the next step into the run, if the first element to get this far shows that it is better called too.
        private boolean extendsTo(@Nullable Object element) {
            if (endIsSettled || end == steps.length || steps[end] instanceof RowStep.Computed) {
                return false;
            }
            Shape shape = Shapes.ofObject(element);
            Lifted.Fallback fallback = fusion.from(end, shape).fallback();
            if (fallback != null) {
                task.fallBack(steps[end].name(), fallback);
            }
            // A lambda may give one mutable object again and again, which only works if each is used before the next.
            endIsSettled = fallback == null
                    && ((hasStableInput && end == 0) || !shape.columnTypes().contains(DataType.OBJECT));
            end += endIsSettled ? 0 : 1;
            return !endIsSettled;
        }
    }
}
