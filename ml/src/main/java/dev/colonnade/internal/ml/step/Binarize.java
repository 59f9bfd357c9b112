package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.ml.feature.Doubles;

/// 1 above the threshold, and otherwise 0.
record Binarize(double threshold) implements Formula {
    static Binarize of(Options options) {
        return new Binarize(options.number("threshold", 0));
    }

    @Override
    public Expr apply(Expr x) {
        return Doubles.unlessMissing(x, Doubles.indicator(Doubles.isLess(Doubles.of(threshold), x)));
    }
}
