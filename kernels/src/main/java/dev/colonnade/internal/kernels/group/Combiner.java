package dev.colonnade.internal.kernels.group;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.expr.Interpreter;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.Reducer;
import dev.colonnade.internal.kernels.heap.HeapColumns;
import dev.colonnade.internal.kernels.loop.Reduction;
import dev.colonnade.internal.lift.LiftMemo;
import dev.colonnade.internal.lift.Lifted;
import dev.colonnade.internal.lift.Lifter;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Shapes;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Lifted functions that combine the values of a key into one. It is immutable, so threads can share it.
///
/// Its expressions read what has been combined so far as `STATE`, and a value from the first columns. The column after
/// those says whether the row is kept.
public final class Combiner implements Combining {
    private final Shape values;
    private final Shape shape;
    private final Update update;
    private final @Nullable List<Reduction> reductions;

    private Combiner(Shape values, Shape shape, Update update, @Nullable List<Reduction> reductions) {
        this.values = values;
        this.shape = shape;
        this.update = update;
        this.reductions = reductions;
    }

    /// For a function that combines two values of one shape into a third.
    public static Combining lift(Serializable function, Shape shape) {
        return LiftMemo.get(Combining.class, List.of(shape, function), () -> liftAnew(function, shape));
    }

    private static Combining liftAnew(Serializable function, Shape shape) {
        if (!isFixed(shape)) {
            return fallback(function, "combines values that hold strings or objects");
        }
        Value left = state(shape);
        Value right = Value.read(shape);
        return switch (Lifter.lift(function, List.of(left, right), Exprs.TRUE)) {
            case Lifted.Fallback fallback -> new ByCalling(fallback);
            case Lifted.Expressions lifted
            when !Fields.fits(lifted.result(), shape) ->
                fallback(function, "gives a value that does not fit the columns of its operands");
            case Lifted.Expressions lifted
            when toUpdate(lifted, shape).nodes().stream().anyMatch(HeapColumns::isNeededFor) ->
                fallback(function, "works on strings or objects while it combines");
            case Lifted.Expressions lifted -> reducing(shape, left, right, lifted);
        };
    }

    /// The same for a function that is written as expressions, on a shape without strings or objects.
    public static Combiner of(Shape shape, BiFunction<Value, Value, Lifted.Expressions> function) {
        Value left = state(shape);
        Value right = Value.read(shape);
        return reducing(shape, left, right, function.apply(left, right));
    }

    private static Combiner reducing(Shape shape, Value left, Value right, Lifted.Expressions lifted) {
        UnaryOperator<Expr> merge = Graphs.merged();
        List<Reduction> reductions = lifted.guards().isEmpty()
                ? recognize(left.map(merge), right.map(merge), lifted.result().map(merge))
                : null;
        Update first = Update.to(right, shape);
        if (reductions == null) {
            return new Combiner(shape, shape, first.then(toUpdate(lifted, shape)), null);
        }
        List<Expr> reduced = new ArrayList<>();
        for (Expr field : first.fields()) {
            int index = reduced.size();
            reduced.add(Exprs.apply(reductions.get(index).op(), Exprs.state(index, field.type()), field));
        }
        return new Combiner(shape, shape, new Update(reduced, List.of()), reductions);
    }

    /// For `combineByKey`: a key's first value goes to `create`, and each later one to `mergeValue` with the result so
    /// far. The values may hold strings and objects, but the result may not.
    public static Combining folding(Serializable create, Serializable mergeValue, Shape values) {
        return LiftMemo.get(
                Combining.class, List.of(values, create, mergeValue), () -> foldingAnew(create, mergeValue, values));
    }

    private static Combining foldingAnew(Serializable create, Serializable mergeValue, Shape values) {
        return switch (Lifter.lift(create, List.of(Value.read(values)), kept(values))) {
            case Lifted.Fallback fallback -> new ByCalling(fallback);
            case Lifted.Expressions created
            when !Fields.canHold(created.result().shape()) ->
                fallback(create, "gives a value that holds strings or objects");
            case Lifted.Expressions created ->
                folding(created, mergeValue, values, created.result().shape());
        };
    }

    /// Tries `shape` for the result, and then wider ones until `mergeValue` stays within it.
    private static Combining folding(Lifted.Expressions created, Serializable mergeValue, Shape values, Shape shape) {
        Lifted lifted = Lifter.lift(mergeValue, List.of(state(shape), Value.read(values)), kept(values));
        if (!(lifted instanceof Lifted.Expressions merged)) {
            return new ByCalling((Lifted.Fallback) lifted);
        }
        if (!Fields.fits(merged.result(), shape)) {
            Shape wider = Shapes.union(shape, merged.result().shape());
            return !wider.equals(shape) && Fields.canHold(wider) && Fields.fits(created.result(), wider)
                    ? folding(created, mergeValue, values, wider)
                    : fallback(mergeValue, "gives a value that does not fit the columns of the first one");
        }
        Update later = toUpdate(merged, shape);
        return callsOnState(later)
                ? fallback(mergeValue, "works on strings or objects in a way that depends on what it has combined")
                : new Combiner(values, shape, toUpdate(created, shape).then(later), null);
    }

    private static boolean isFixed(Shape shape) {
        return shape.columnTypes().stream().allMatch(DataType::isFixed);
    }

    private static Value state(Shape shape) {
        var fields = new AtomicInteger();
        return Fields.assemble(shape, type -> Exprs.state(fields.getAndIncrement(), type));
    }

    private static Expr kept(Shape values) {
        return Exprs.column(values.columnTypes().size(), DataType.BOOLEAN);
    }

    private static Update toUpdate(Lifted.Expressions lifted, Shape shape) {
        return new Update(Fields.of(lifted.result(), shape), lifted.guards());
    }

    private static Combining fallback(Serializable function, String reason) {
        return new ByCalling(new Lifted.Fallback(reason, Lifter.locate(function)));
    }

    /// Calls are made for a whole batch before it is folded, so they cannot wait for the state.
    private static boolean callsOnState(Update update) {
        List<Expr> calls =
                update.nodes().stream().filter(HeapColumns::isNeededFor).toList();
        return Graphs.ordered(calls).stream().anyMatch(node -> node.op() == Op.STATE);
    }

    private static @Nullable List<Reduction> recognize(Value left, Value right, Value result) {
        if (hasNullablePart(left.shape())) {
            return null;
        }
        List<Value.Leaf> lefts = left.leaves();
        List<Value.Leaf> rights = right.leaves();
        List<Reduction> reductions = new ArrayList<>();
        for (Value.Leaf leaf : result.leaves()) {
            Set<Expr> operands = Set.of(
                    lefts.get(reductions.size()).expr(),
                    rights.get(reductions.size()).expr());
            Optional<Reduction> reduction = Reduction.of(leaf.expr().op());
            if (reduction.isEmpty() || !Set.copyOf(leaf.expr().operands()).equals(operands)) {
                return null;
            }
            reductions.add(reduction.get());
        }
        return reductions;
    }

    private static boolean hasNullablePart(Shape shape) {
        return shape.nullable()
                || (shape instanceof Shape.Struct struct
                        && struct.fields().stream().anyMatch(Combiner::hasNullablePart));
    }

    /// The shape of what values are combined into.
    public Shape shape() {
        return shape;
    }

    /// Whether each field is a sum, minimum, maximum or bit operation of its own, so that rows may be reordered.
    public boolean isFieldWise() {
        return reductions != null;
    }

    /// What to reduce to combine `value` over many rows. Only for a field-wise combiner.
    public List<Reducer.Term> terms(Value value) {
        List<Expr> fields = Fields.of(value, shape);
        return IntStream.range(0, fields.size())
                .mapToObj(index -> new Reducer.Term(requireNonNull(reductions).get(index), fields.get(index)))
                .toList();
    }

    /// The object for the results of [#terms].
    public @Nullable Object toObject(long[] fields) {
        var position = new AtomicInteger();
        return new Interpreter()
                .materialize(Fields.assemble(shape, type -> Exprs.constant(type, fields[position.getAndIncrement()])));
    }

    /// The fields of an accumulator that no row has reached: see [Update].
    List<Expr> emptyAccumulator() {
        List<Expr> fields = new ArrayList<>();
        for (Expr field : update.next()) {
            int index = fields.size();
            fields.add(
                    reductions != null && index < reductions.size()
                            ? reductions.get(index).identity(field.type())
                            : Exprs.zero(field.type()));
        }
        return fields;
    }

    /// How a row with `value` changes its accumulator, if `keep` holds for it.
    Update update(Value value, Expr keep) {
        List<Value.Leaf> columns = new ArrayList<>();
        addColumns(value, values, columns);
        columns.add(new Value.Leaf(keep));
        return update.map(Graphs.substitution(node -> switch (node.op()) {
            case COLUMN -> columns.get(node.index()).expr();
            case VALID -> columns.get(node.index()).present();
            default -> null;
        }));
    }

    /// Lays a value out as `shape`, which may allow nulls where the value has none.
    private static void addColumns(Value value, Shape shape, List<Value.Leaf> columns) {
        if (!(value instanceof Value.Struct struct)) {
            columns.addAll(value.leaves());
            return;
        }
        if (shape.nullable()) {
            columns.add(new Value.Leaf(struct.present()));
        }
        for (int field = 0; field < struct.fields().size(); field++) {
            addColumns(
                    struct.fields().get(field), ((Shape.Struct) shape).fields().get(field), columns);
        }
    }
}
