package dev.colonnade.internal.ml.feature;

import dev.colonnade.internal.expr.Bits;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.HeapFunction;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import java.util.List;

/// Arithmetic on expressions of doubles. It is Java's, so a missing value stays missing.
public final class Doubles {
    public static final Expr ZERO = Exprs.of(0.0);
    public static final Expr ONE = Exprs.of(1.0);
    public static final Expr NAN = Exprs.of(Double.NaN);

    private Doubles() {}

    /// A fitted value or an option. Kernels take it as an argument, so models of one shape share their code.
    public static Expr of(double value) {
        return Exprs.parameter(Type.DOUBLE, Bits.of(value));
    }

    public static Expr plus(Expr left, Expr right) {
        return Exprs.apply(Op.ADD, left, right);
    }

    public static Expr minus(Expr left, Expr right) {
        return Exprs.apply(Op.SUBTRACT, left, right);
    }

    public static Expr times(Expr left, Expr right) {
        return Exprs.apply(Op.MULTIPLY, left, right);
    }

    public static Expr over(Expr left, Expr right) {
        return Exprs.apply(Op.DIVIDE, left, right);
    }

    public static Expr isLess(Expr left, Expr right) {
        return Exprs.apply(Op.LESS, left, right);
    }

    public static Expr isNan(Expr value) {
        return Exprs.apply(Op.NOT_EQUAL, value, value);
    }

    /// 1 where `condition` is true, and otherwise 0.
    public static Expr indicator(Expr condition) {
        return Exprs.select(condition, ONE, ZERO);
    }

    /// NaN where `input` is, and otherwise `result`.
    public static Expr unlessMissing(Expr input, Expr result) {
        return Exprs.select(isNan(input), NAN, result);
    }

    /// A method of `receiver` that takes one primitive.
    public static Expr call(HeapFunction method, Object receiver, Expr argument) {
        return Exprs.call(method, Exprs.TRUE, List.of(Exprs.objectParameter(Type.OBJECT, receiver), argument));
    }
}
