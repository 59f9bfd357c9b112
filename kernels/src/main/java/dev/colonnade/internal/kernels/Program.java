package dev.colonnade.internal.kernels;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.expr.Guard;
import dev.colonnade.internal.expr.Interpreter;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/// A chain of lifted filters and maps, fused into expressions over the columns of its input.
///
/// @param keep true for the rows that pass every filter
/// @param guards in the order that a row meets them
/// @param result the element that a kept row becomes
public record Program(Expr keep, List<Guard> guards, Value result) {
    public Program {
        guards = List.copyOf(guards);
    }

    /// The program that passes elements of a shape through.
    public static Program identity(Shape shape) {
        return new Program(Exprs.TRUE, List.of(), Value.read(shape));
    }

    /// @param more the guards of a step, whose conditions include [#keep]
    public Program guardedBy(List<Guard> more) {
        return new Program(keep, Lists.concat(guards, more), result);
    }

    public Program thenMap(Value mapped, List<Guard> more) {
        return guardedBy(more).giving(mapped).tidied();
    }

    public Program thenFilter(Expr condition) {
        return new Program(Exprs.and(keep, condition), guards, result).tidied();
    }

    /// The program with a guard that throws a `NullPointerException` for a kept row unless `present` is true.
    public Program requiring(Expr present, String message) {
        var guard = new Guard(
                Exprs.and(keep, Exprs.not(present)), List.of(), _ -> new NullPointerException(message), List.of());
        return present.isTrue() ? this : guardedBy(List.of(guard));
    }

    /// The program with another result, made from parts of this one's.
    public Program giving(Value other) {
        return new Program(keep, guards, other);
    }

    /// Merges repeated work, and drops the nullness that filters and guards have ruled out. After
    /// `filter(t -> t.tip() != null)`, `tip` is as good as a primitive.
    private Program tidied() {
        UnaryOperator<Expr> merge = Graphs.merged();
        var merged = new Program(merge.apply(keep), Lists.map(guards, guard -> guard.map(merge)), result.map(merge));
        if (merged.keep.isTrue() && guards.isEmpty()) {
            return merged;
        }
        UnaryOperator<Expr> kept = Graphs.assuming(merged.keep);
        UnaryOperator<Expr> survived = Graphs.assuming(Exprs.not(kept.apply(merged.fault())));
        return merged.giving(withKnownPresence(
                merged.result, present -> survived.apply(kept.apply(present)).isTrue()));
    }

    private static Value withKnownPresence(Value value, Predicate<Expr> isCertain) {
        Expr present = isCertain.test(value.present()) && !value.present().isFalse() ? Exprs.TRUE : value.present();
        return switch (value) {
            case Value.Scalar scalar -> new Value.Scalar(scalar.type(), scalar.javaClass(), scalar.expr(), present);
            case Value.Struct struct ->
                new Value.Struct(
                        struct.javaClass(),
                        Lists.map(struct.fields(), field -> withKnownPresence(field, isCertain)),
                        present);
        };
    }

    /// True for the rows in which some guard fails.
    public Expr fault() {
        return Guard.anyFails(guards);
    }

    /// Every expression that running the program may need.
    public List<Expr> exprs() {
        List<Expr> exprs = new ArrayList<>(List.of(keep));
        guards.forEach(guard -> exprs.addAll(guard.exprs()));
        exprs.addAll(result.exprs());
        return exprs;
    }

    /// The first row of `input` in which the user's code throws, for when a loop has said that there is one.
    public RowFault firstFault(Batch input) {
        var interpreter = new Interpreter();
        interpreter.bind(input.columns());
        for (int row = 0; row < input.rows(); row++) {
            interpreter.moveTo(row);
            Optional<UserCodeException> thrown = RowFault.raise(guards, interpreter);
            if (thrown.isPresent()) {
                return new RowFault(row, thrown.get());
            }
        }
        throw new IllegalStateException("A kernel reported a fault that the interpreter does not find");
    }
}
