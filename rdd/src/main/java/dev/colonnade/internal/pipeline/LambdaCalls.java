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
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Calls the lambdas of a task that could not be lifted. Neighbouring ones hand each object straight to the next, and
/// only what comes out of the last is put into columns again.
///
/// The first elements are taken from step to step here, and most of the others by a [CallLoop].
final class LambdaCalls {
    /// Batches start small and double, so that `take` calls a lambda little more often than it must.
    private static final int FIRST_BATCH_ROWS = 4;

    /// Whoever pulls objects may be slow with each, so cancellation is noticed more often than once a batch.
    private static final int PULLS_BETWEEN_CHECKS = 64;

    /// Generating a loop pays once a task has called its lambdas on this many elements. Each task counts for itself, so
    /// that its batches end at the same rows on every run.
    private static final int CALLS_BEFORE_LOOPS = 2048;

    /// A longer loop would be too large for the JIT.
    private static final int MAX_STEPS_OF_A_LOOP = 64;

    private final Fusion fusion;
    private final RowStep[] steps;
    private boolean ownsSteps;
    private final Demand demand;
    private final Task task;
    private final CallLoops loops;
    private final Decoder decoder = new Decoder();
    private final Map<Integer, ObjectBuffer> bufferAtStep = new HashMap<>();
    private int batchRows;
    private int pulled;
    private int called;

    LambdaCalls(Fusion fusion, Demand demand, Task task) {
        this.fusion = fusion;
        this.steps = fusion.steps().toArray(RowStep[]::new);
        this.loops = new CallLoops(steps);
        this.demand = demand;
        this.task = task;
        this.batchRows = demand.mayStopEarly() ? FIRST_BATCH_ROWS : Batch.MAX_ROWS;
    }

    /// Calls a step that could not be lifted for this input.
    ///
    /// @param seen see [Fusion.Segment#seen]
    Run start(Rows input, int step, @Nullable BitSet seen) {
        return new Run(decoder.iterate(input, seen, task.memory()), step, step + 1);
    }

    /// Elements that have taken every step in columns, as objects.
    CalledResults objectsOf(Rows results, @Nullable BitSet seen) {
        return new CalledResults(new Run(decoder.iterate(results, seen, task.memory()), steps.length, steps.length));
    }

    /// Calls as many of the first steps as are better called, which may be none.
    Run start(ObjectReader input) {
        var run = new Run(input, 0, 0);
        run.list = input instanceof ListReader list ? list : null;
        return run;
    }

    /// The calls for some input.
    final class Run implements RowReader {
        private final Backlog backlog = new Backlog();
        private final int start;
        private int end;
        private boolean endIsSettled;
        private @Nullable ListReader list;
        private boolean hasResult;
        private @Nullable Object result;
        private @Nullable ObjectBuffer buffer;
        private @Nullable UserCodeException failure;

        private Run(Iterator<?> input, int step, int end) {
            if (!ownsSteps) {
                Arrays.setAll(steps, index -> steps[index].forOneTask());
                ownsSteps = true;
            }
            backlog.push(input, step);
            this.start = step;
            this.end = end;
        }

        /// The step that the elements read from here go on to.
        int end() {
            return end;
        }

        /// The results one by one, if they turn out to have taken every step.
        ///
        /// @param wantsColumns the shapes that are better left to [#next] once a loop writes their columns
        Optional<CalledResults> asFinalObjects(Predicate<Shape> wantsColumns) {
            if (buffer != null || !findResult() || end < steps.length) {
                return Optional.empty();
            }
            boolean isBetterInColumns = start < end && usesLoops() && wantsColumns.test(Shapes.ofObject(result));
            return isBetterInColumns ? Optional.empty() : Optional.of(new CalledResults(this));
        }

        /// Whether there is a result for [#takeResult].
        boolean findResult() {
            try {
                while (!hasResult && !backlog.isEmpty()) {
                    pull();
                }
                return hasResult;
            } catch (Throwable e) {
                throw UserCode.failure(e);
            }
        }

        private void pull() throws Exception {
            if (pulled >= PULLS_BETWEEN_CHECKS) {
                task.checkNotCancelled();
                pulled = 0;
            }
            pulled += advance();
        }

        @Nullable
        Object takeResult() {
            hasResult = false;
            return result;
        }

        /// Gives an outlet the remaining results, which have taken every step, and returns its total.
        @Nullable
        Object drain(Outlet outlet, @Nullable Object zero) {
            try {
                Object total = zero;
                while (hasMore()) {
                    if (hasResult) {
                        total = outlet.take(total, takeResult());
                    } else if (usesLoops()) {
                        task.checkNotCancelled();
                        total = runLoop(outlet, total);
                    } else {
                        pull();
                    }
                }
                return total;
            } catch (Throwable e) {
                throw UserCode.failure(e);
            }
        }

        /// Gives the results before a failure first, since they may be all that is wanted.
        @Override
        public @Nullable Rows next() {
            while ((buffer == null || buffer.isEmpty()) && failure == null && hasMore()) {
                task.checkNotCancelled();
                fill();
                batchRows = Math.min(2 * batchRows, Batch.MAX_ROWS);
            }
            if (buffer != null && !buffer.isEmpty()) {
                return keepsObjects() ? buffer.takeObjects() : buffer.takeColumns();
            }
            if (failure != null) {
                throw failure;
            }
            return null;
        }

        private boolean hasMore() {
            return hasResult || !backlog.isEmpty();
        }

        private boolean keepsObjects() {
            return end == steps.length && demand.takesObjects();
        }

        /// Limits the elements that go in, not those that come out: a filter may drop the rest of an endless iterator.
        private void fill() {
            try {
                int taken = 0;
                while (taken < batchRows && hasMore() && (buffer == null || !buffer.isFull())) {
                    taken += fillSome(batchRows - taken);
                }
            } catch (Throwable e) {
                failure = UserCode.failure(e);
            }
        }

        /// Returns about how many elements went in.
        private int fillSome(int wanted) throws Exception {
            ObjectBuffer into = buffer;
            if (!hasResult && list != null && end == 0 && list.hasNext() && into != null && into.roomForWhole() > 0) {
                @Nullable Object[] many = list.take(Math.min(wanted, into.roomForWhole()));
                into.addAll(many);
                return many.length;
            }
            if (hasResult || !usesLoops() || into == null || !into.hasRoomFor(CallLoop.MAX_RESULTS)) {
                int taken = hasResult ? 1 : advance();
                if (hasResult) {
                    bufferResult();
                }
                return taken;
            }
            try {
                runLoop(Outlet.of(keepsObjects() ? into : into.inlet()), null);
                return CallLoop.STRIDE;
            } finally {
                into.settle();
            }
        }

        private void bufferResult() {
            if (buffer == null) {
                buffer = bufferAtStep.computeIfAbsent(end, _ -> new ObjectBuffer(task.memory()));
            }
            buffer.add(takeResult());
        }

        private boolean usesLoops() {
            return called >= CALLS_BEFORE_LOOPS && end - start <= MAX_STEPS_OF_A_LOOP;
        }

        private @Nullable Object runLoop(Outlet outlet, @Nullable Object total) throws Exception {
            Backlog.Waiting next = backlog.top();
            return next == null ? total : loops.run(next, end, outlet, total, backlog);
        }

        /// Looks for the next result among a few elements, and returns about how many that were.
        @SuppressWarnings("ReferenceEquality") // DROPPED is a marker, and an element's own equals must not run.
        private int advance() throws Exception {
            if (usesLoops()) {
                Object first = runLoop(Outlet.FIRST, RowStep.DROPPED);
                if (first == RowStep.DROPPED) {
                    return CallLoop.STRIDE;
                }
                callFrom(end, first);
                return 1;
            }
            Backlog.Waiting next = backlog.top();
            if (next != null) {
                called = Math.min(called + 1, CALLS_BEFORE_LOOPS);
                callFrom(next.step(), next.elements().next());
            }
            return 1;
        }

        /// Takes an element as far as it goes.
        @SuppressWarnings("ReferenceEquality") // As above.
        private void callFrom(int first, @Nullable Object input) throws Exception {
            Object element = input;
            for (int step = first; step < end || extendsTo(element); step++) {
                element = steps[step].call(element);
                if (element == RowStep.DROPPED) {
                    return;
                }
                if (steps[step] instanceof RowStep.FlatMap) {
                    backlog.push((Iterator<?>) requireNonNull(element), step + 1);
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
                    && ((list != null && end == 0) || !shape.columnTypes().contains(DataType.OBJECT));
            end += endIsSettled ? 0 : 1;
            return !endIsSettled;
        }
    }
}
