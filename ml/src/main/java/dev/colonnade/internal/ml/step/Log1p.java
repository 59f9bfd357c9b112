package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.MathFunction;

/// `ln(1 + x)`.
record Log1p() implements Formula {
    @Override
    public Expr apply(Expr x) {
        return Exprs.math(MathFunction.LOG1P, x);
    }
}
