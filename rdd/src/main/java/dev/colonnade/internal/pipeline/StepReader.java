package dev.colonnade.internal.pipeline;

import dev.colonnade.function.VoidFunction;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.partition.HashFilter;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Takes elements through row steps, up to the last program, which it can leave to the consumer.
///
/// Each batch takes the route that its shape allows. What is under way is a stack of readers, each one further along
/// the steps than the one under it, so that even thousands of steps need no recursion.
///
/// A consumer uses one of [#drainInto], [#rows], [#objects], [#callOnEach] and [#nextResults]. Closing this closes what
/// they gave.
public final class StepReader implements Resource {
    private final Fusion fusion;
    private final Task task;
    private final Scope scope;
    private final Deque<Level> levels = new ArrayDeque<>();
    private final Projectors betweenSteps;
    private final Projectors atTheEnd;
    private final LambdaCalls calls;
    private final Map<Integer, CalledFilter> filters = new HashMap<>();
    private final Demand demand;
    private final @Nullable HashFilter wanted;
    private Stretches inputs;
    private RowReader results = RowReader.EMPTY;

    /// Elements that have yet to take the steps from `nextStep`, which for called lambdas is known once they have run.
    private record Level(RowReader rows, IntSupplier nextStep) {}

    /// Takes over `scope`, which holds the input and whatever that needs.
    public StepReader(Elements input, Scope scope, Fusion fusion, Demand demand, Task task) {
        this.fusion = fusion;
        this.demand = demand;
        this.task = task;
        this.scope = scope;
        this.betweenSteps = scope.add(new Projectors(Demand.COLUMNS, task.kernels()));
        this.atTheEnd = scope.add(new Projectors(demand, task.kernels()));
        this.calls = new LambdaCalls(fusion, demand, task);
        this.inputs = switch (input) {
            case Stretches many -> many;
            case Stretch only -> just(only);
            case Sieved sieved -> just(sieved.pairs());
        };
        this.wanted = input instanceof Sieved sieved ? sieved.wanted() : null;
    }

    private static Stretches just(Stretch only) {
        Deque<Stretch> left = new ArrayDeque<>(List.of(only));
        return left::poll;
    }

    /// Whether some level may have elements, after starting on the input's next stretch if need be.
    private boolean hasMore() {
        if (levels.isEmpty()) {
            switch (inputs.next()) {
                case null -> inputs = () -> null;
                case RowReader rows -> levels.push(new Level(rows.borrowed(), () -> 0));
                case ObjectReader objects -> levels.push(level(calls.start(objects)));
            }
        }
        return !levels.isEmpty();
    }

    private static Level level(LambdaCalls.Run run) {
        return new Level(run, run::end);
    }

    /// Moves the topmost batch on. Returns it, for the caller to close, if it has only the last program left to take.
    private @Nullable Pending advance() {
        task.checkNotCancelled();
        Level level = levels.element();
        try (Rows rows = level.rows().next()) {
            if (rows == null) {
                levels.pop().rows().close();
                return null;
            }
            int step = level.nextStep().getAsInt();
            Fusion.Segment segment = fusion.from(step, rows.shape());
            if (segment.end() == fusion.steps().size()) {
                return new Pending(segment.program(), rows.batch().share());
            }
            if (segment.fallback() == null) {
                levels.push(new Level(betweenSteps.apply(segment.program(), rows.batch()), segment::end));
            } else if (rows.count() > Batch.MAX_ROWS) {
                // The objects of a whole chunk could fill the heap, and `take` may want only the first.
                levels.push(new Level(RowReader.of(rows.shape(), rows.batch().slices()), () -> step));
            } else {
                task.fallBack(fusion.steps().get(step).name(), segment.fallback());
                levels.push(call(rows, step, segment.seen()));
            }
            return null;
        }
    }

    private Level call(Rows rows, int step, @Nullable BitSet seen) {
        return fusion.steps().get(step) instanceof RowStep.Filter filter && wantsColumnsAt(step + 1, rows.shape())
                ? new Level(
                        filters.computeIfAbsent(step, _ -> new CalledFilter(filter, task))
                                .apply(rows),
                        () -> step + 1)
                : level(calls.start(rows, step, seen));
    }

    /// Whether all the elements that reach a step would have to be put into columns there.
    private boolean wantsColumnsAt(int step, Shape shape) {
        return !demand.mayStopEarly()
                && (step == fusion.steps().size()
                        ? !demand.takesObjects()
                        : fusion.from(step, shape).fallback() == null);
    }

    /// The next batch with its last program, or null at the end. The caller closes it.
    private @Nullable Pending nextPending() {
        Pending pending = null;
        while (pending == null && hasMore()) {
            pending = advance();
        }
        return pending;
    }

    /// Takes off the topmost level if it is called lambdas that reach the end, and gives its results.
    private @Nullable CalledResults takeFinalObjects(Predicate<Shape> wantsColumns) {
        CalledResults objects = levels.element().rows() instanceof LambdaCalls.Run run
                ? run.asFinalObjects(wantsColumns).orElse(null)
                : null;
        if (objects != null) {
            levels.pop();
        }
        return objects;
    }

    /// Gives the remaining batches to sinks: a new one, made from the first of its batches, whenever the program
    /// changes.
    public void drainInto(Function<Pending, Sink> newSink) {
        drainInto(newSink, null, _ -> true);
    }

    /// @param ofObjects takes instead the elements that are objects already because the last step was
    /// called
    public void drainInto(Function<Pending, Sink> newSink, Consumer<CalledResults> ofObjects) {
        drainInto(newSink, ofObjects, _ -> false);
    }

    /// @param wantsColumns the shapes that sinks take faster than `ofObjects` would, if there are many
    public void drainInto(
            Function<Pending, Sink> newSink,
            @Nullable Consumer<CalledResults> ofObjects,
            Predicate<Shape> wantsColumns) {
        try (var sinks = new Sinks(newSink)) {
            while (Boolean.TRUE.equals(sinks.whileReading(this::hasMore))) {
                CalledResults objects = ofObjects == null || task.requiresCompiled()
                        ? null
                        : sinks.whileReading(() -> takeFinalObjects(wantsColumns));
                if (ofObjects != null && objects != null) {
                    sinks.finish();
                    ofObjects.accept(objects);
                } else {
                    sinks.add(sinks.whileReading(this::advance));
                }
            }
            sinks.finish();
        }
    }

    /// A sink for [#drainInto] that runs a program into objects, for a function that has to be called on them.
    public Sink objectSink(Program program, Consumer<CalledResults> ofObjects) {
        return input -> {
            try (RowReader batches = atTheEnd.apply(program, input)) {
                batches.forEach(rows -> ofObjects.accept(calls.objectsOf(rows, null)));
            }
        };
    }

    /// Calls a function on each remaining element. The demand has to be [Demand#ofFunction].
    public void callOnEach(VoidFunction<?> function) {
        Map<Shape, Optional<BitSet>> seen = new HashMap<>();
        for (Stretch next = nextResults(); next != null; next = nextResults()) {
            if (next instanceof RowReader batches) {
                batches.forEach(rows -> {
                    var components = seen.computeIfAbsent(
                            rows.shape(), shape -> Optional.ofNullable(Fusion.seenBy(function, shape)));
                    calls.objectsOf(rows, components.orElse(null)).callOnEach(function);
                });
            } else {
                ((CalledResults) next).callOnEach(function);
            }
        }
    }

    /// The next stretch of elements, in the form that the last step gives them, or null at the end. It has to be read
    /// to its end before the next is asked for.
    public @Nullable Stretch nextResults() {
        while (hasMore()) {
            ObjectReader objects = takeFinalObjects(_ -> false);
            if (objects != null) {
                return objects;
            }

            RowReader rows = project(advance());
            if (rows != null) {
                return rows;
            }
        }
        return null;
    }

    private @Nullable RowReader project(@Nullable Pending pending) {
        try (pending) {
            results.close();
            results = RowReader.EMPTY;
            if (pending == null) {
                return null;
            }
            results = atTheEnd.apply(pending.program(), pending.input());
            return results.borrowed();
        }
    }

    /// The elements in batches of at most [Batch#MAX_ROWS].
    public RowReader rows() {
        return RowReader.concat(() -> project(nextPending()));
    }

    /// Says that the elements are pairs, and that from now on those whose key does not pass may be left out.
    public void wantOnly(HashFilter keys) {
        atTheEnd.wantOnly(keys);
    }

    /// The filter of pairs that are [Sieved], which take no steps.
    public Optional<HashFilter> wantedKeys() {
        return Optional.ofNullable(wanted);
    }

    /// The elements for a user's code to pull. The demand has to be for all columns.
    public ObjectInput objects() {
        return new ObjectInput(this, task);
    }

    @Override
    public void close() {
        inputs = () -> null;
        results.close();
        results = RowReader.EMPTY;
        while (!levels.isEmpty()) {
            levels.pop().rows().close();
        }
        scope.close();
    }
}
