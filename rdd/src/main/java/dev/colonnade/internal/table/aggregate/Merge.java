package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Guard;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.group.Combiner;
import dev.colonnade.internal.lift.Lifted;
import dev.colonnade.internal.plan.Combination;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Tuple;
import dev.colonnade.internal.shuffle.ColumnarGrouping;
import dev.colonnade.internal.shuffle.Grouping;
import dev.colonnade.internal.table.Lowered;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// Combines values that are tuples of states: first the numbers, then the sketches.
///
/// @param ofRows whether each value is what one row contributes, and not the state of some rows
record Merge(List<State.Numbers> numbers, List<State.Sketched> sketches, boolean ofRows)
        implements Combination.Builtin {
    static final Merge NOTHING = new Merge(List.of(), List.of(), true);

    /// No limb of an [ExactSum] can overflow in so many rows and a batch more.
    private static final long MAX_ROWS = 1 << 30;

    /// A loop that updates many more would be too long for the JIT compiler.
    private static final int MAX_NUMBERS_IN_A_LOOP = 32;

    static Merge of(List<? extends State> states, boolean ofRows) {
        return new Merge(only(State.Numbers.class, states), only(State.Sketched.class, states), ofRows);
    }

    static <S extends State> List<S> only(Class<S> kind, List<? extends State> states) {
        return states.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    List<State.Mergeable> states() {
        return Stream.<State.Mergeable>concat(numbers.stream(), sketches.stream())
                .toList();
    }

    Merge ofStates() {
        return new Merge(numbers, sketches, false);
    }

    @Override
    public String describe() {
        return states().isEmpty() ? "distinct" : "aggregate";
    }

    @Override
    public boolean isOptional() {
        return sketches.isEmpty();
    }

    @Override
    public long maxRows() {
        return MAX_ROWS;
    }

    @Override
    public Shape shape() {
        return shapeOf(states());
    }

    private static Shape shapeOf(List<? extends State.Mergeable> states) {
        return Tuple.shape(states.stream().map(State.Mergeable::shape).toList());
    }

    @Override
    public Optional<Combiner> combiner() {
        return sketches.isEmpty() ? Optional.of(combinerOfNumbers()) : Optional.empty();
    }

    private Combiner combinerOfNumbers() {
        return Combiner.of(shapeOf(numbers), (lefts, rights) -> {
            List<Value> merged = new ArrayList<>();
            List<Guard> guards = new ArrayList<>();
            for (State.Numbers state : numbers) {
                List<Expr> left = State.Numbers.unpack(Aggregation.fields(lefts).get(merged.size()));
                List<Expr> right =
                        State.Numbers.unpack(Aggregation.fields(rights).get(merged.size()));
                merged.add(State.Numbers.pack(state.merge(left, right)));
                guards.addAll(ofRows ? List.of() : state.guards(left, right));
            }
            return new Lifted.Expressions(Lowered.tuple(merged), guards);
        });
    }

    private List<Merge> parts() {
        List<List<State.Numbers>> parts = new ArrayList<>();
        int room = 0;
        for (State.Numbers state : numbers) {
            if (state.types().size() > room) {
                parts.add(new ArrayList<>());
                room = MAX_NUMBERS_IN_A_LOOP;
            }
            parts.getLast().add(state);
            room -= state.types().size();
        }
        return parts.stream().map(part -> of(part, ofRows)).toList();
    }

    @Override
    public Grouping grouping(Program pairs, int inputColumns, Task task) {
        if (!sketches.isEmpty()) {
            return new SketchGrouping(pairs, this, task);
        }
        List<Merge> parts = parts();
        if (parts.size() > 1) {
            return new WideGrouping(pairs, inputColumns, parts, task);
        }
        Combiner combiner = task.oncePerStage(this, Combiner.class, this::combinerOfNumbers);
        return Pairs.key(pairs.result()).leaves().isEmpty() && combiner.isFieldWise()
                ? new SingleGroup(pairs, combiner, task.kernels())
                : new ColumnarGrouping(pairs, inputColumns, combiner, task);
    }
}
