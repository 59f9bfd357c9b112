package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.expr.Exprs.apply;
import static dev.colonnade.internal.expr.Exprs.convert;
import static dev.colonnade.internal.expr.Exprs.with;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.MathFunction;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import java.math.RoundingMode;

/// What SQL does with floats and doubles that Java does not.
final class Reals {
    private Reals() {}

    static Expr isNan(Expr value) {
        return Site.decided(apply(Op.NOT_EQUAL, value, value));
    }

    static Expr isFinite(Expr value) {
        return apply(Op.LESS, apply(Op.ABS, value), constant(value.type(), Double.POSITIVE_INFINITY));
    }

    static Expr constant(Type type, double value) {
        return convert(Exprs.of(value), type);
    }

    static Expr withoutNegativeZero(Expr value) {
        return value.type().isFloatingPoint() ? apply(Op.ADD, value, Exprs.zero(value.type())) : value;
    }

    /// A double as a whole number.
    ///
    /// @param mode `HALF_UP`, `FLOOR`, `CEILING` or `DOWN`
    static Expr round(Expr value, RoundingMode mode) {
        if (mode == RoundingMode.FLOOR || mode == RoundingMode.CEILING) {
            return Exprs.math(mode == RoundingMode.FLOOR ? MathFunction.FLOOR : MathFunction.CEIL, value);
        }
        // Adding a whole half would carry the greatest double below a half up to 1.
        Expr magnitude = mode == RoundingMode.DOWN
                ? apply(Op.ABS, value)
                : apply(Op.ADD, apply(Op.ABS, value), Exprs.of(Math.nextDown(0.5)));
        Expr whole = Exprs.reinterpret(Exprs.math(MathFunction.FLOOR, magnitude), Type.LONG);
        Expr sign = with(Exprs.reinterpret(value, Type.LONG), Op.AND, Long.MIN_VALUE);
        return Exprs.reinterpret(apply(Op.OR, whole, sign), Type.DOUBLE);
    }
}
