package dev.colonnade.internal.lift;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.lift.Symbol.Known;
import dev.colonnade.internal.lift.Symbol.Primitive;
import dev.colonnade.internal.lift.Symbol.Scalar;
import java.lang.reflect.Array;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// One of several captured arrays of the same class and length. Reading an element makes the same choice among their
/// elements.
///
/// @param example any one of the arrays
record ChosenArray(SelectTree choice, Object example) {
    static Optional<ChosenArray> of(Symbol opaque) {
        var choice = new SelectTree(((Scalar) opaque).expr());
        Object example = choice.leaves().getFirst().object();
        return example != null
                        && example.getClass().isArray()
                        && choice.leaves().stream().allMatch(leaf -> isLike(example, leaf.object()))
                ? Optional.of(new ChosenArray(choice, example))
                : Optional.empty();
    }

    private static boolean isLike(Object array, @Nullable Object other) {
        return other != null
                && other.getClass() == array.getClass()
                && Array.getLength(other) == Array.getLength(array);
    }

    Primitive length() {
        return new Primitive(Exprs.parameter(Type.INT, Array.getLength(example)));
    }

    Symbol load(Execution run, Expr index) {
        return choice.map(run, leaf -> Elements.load(run, new Known(requireNonNull(leaf.object())), index));
    }
}
