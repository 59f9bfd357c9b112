package dev.colonnade.internal.expr;

import static dev.colonnade.internal.expr.Exprs.apply;
import static dev.colonnade.internal.expr.Exprs.convert;
import static dev.colonnade.internal.expr.Exprs.with;

/// Tests of whether integer arithmetic has wrapped around, made of operations that vector units have.
public final class Overflow {
    /// More than the rounding errors of a product that fits, and less than the 2^64 by which one that wraps is off.
    private static final double TOLERANCE = 0x1p30;

    private Overflow() {}

    /// @param op `ADD`, `SUBTRACT` or `MULTIPLY`
    /// @param result what `op` gives for `a` and `b`
    public static Expr of(Op op, Expr a, Expr b, Expr result) {
        if (op == Op.MULTIPLY) {
            Expr error = apply(Op.SUBTRACT, roughProduct(a, b), convert(result, Type.DOUBLE));
            return apply(Op.LESS, Exprs.of(TOLERANCE), apply(Op.ABS, error));
        }
        Expr signs = op == Op.ADD ? apply(Op.XOR, b, result) : apply(Op.XOR, a, b);
        return with(apply(Op.AND, apply(Op.XOR, a, result), signs), Op.LESS, 0);
    }

    /// The product of two integers as a double, which cannot wrap.
    public static Expr roughProduct(Expr a, Expr b) {
        return apply(Op.MULTIPLY, convert(a, Type.DOUBLE), convert(b, Type.DOUBLE));
    }
}
