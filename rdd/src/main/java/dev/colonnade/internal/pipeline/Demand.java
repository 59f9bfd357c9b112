package dev.colonnade.internal.pipeline;

import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.shape.Shape;
import java.io.Serializable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// What a consumer needs of some elements.
///
/// @param takesObjects whether those that a called lambda gave may stay objects
/// @param mayStopEarly whether they should be computed a few at a time at first
/// @param columns which columns of a shape it reads
public record Demand(boolean takesObjects, boolean mayStopEarly, Function<Shape, BitSet> columns) {
    public static final Demand COUNT = new Demand(true, false, _ -> new BitSet());
    public static final Demand OBJECTS = new Demand(true, true, Demand::all);
    public static final Demand ALL_OBJECTS = new Demand(true, false, Demand::all);
    public static final Demand COLUMNS = new Demand(false, false, Demand::all);

    private static BitSet all(Shape shape) {
        var columns = new BitSet();
        columns.set(0, shape.columnTypes().size());
        return columns;
    }

    /// The demand of a function that is called on each element.
    public static Demand ofFunction(Serializable function) {
        Demand reading = OBJECTS.reading(shape -> {
            BitSet seen = Fusion.seenBy(function, shape);
            return seen == null ? all(shape) : ((Shape.Struct) shape).columnsOf(seen);
        });
        return new Demand(true, false, reading.columns);
    }

    /// The demand of an operator that serves this one by reading some columns of its input.
    public Demand reading(Function<Shape, BitSet> columns) {
        Map<Shape, BitSet> known = new HashMap<>();
        return new Demand(false, mayStopEarly, shape -> known.computeIfAbsent(shape, columns));
    }

    public Demand readingAll() {
        return reading(Demand::all);
    }

    /// The demand on the input of some steps.
    public Demand before(Fusion fusion) {
        return fusion.steps().isEmpty() ? this : reading(shape -> fusion.columnsRead(shape, this));
    }

    /// The columns that are read, in a set that the caller must not change.
    public BitSet of(Shape shape) {
        return columns.apply(shape);
    }

    /// The program that gives just the columns of its result that are read.
    Program prune(Program program) {
        List<Value.Leaf> leaves = program.result().leaves();
        BitSet read = of(program.result().shape());
        if (read.cardinality() == leaves.size()) {
            return program;
        }
        List<Value> fields = read.stream()
                .mapToObj(leaves::get)
                .<Value>map(leaf -> new Value.Scalar(leaf.type(), Object.class, leaf.expr(), leaf.present()))
                .toList();
        return program.giving(new Value.Struct(Record.class, fields, Exprs.TRUE));
    }
}
