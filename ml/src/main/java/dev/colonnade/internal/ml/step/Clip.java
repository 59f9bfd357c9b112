package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.ml.feature.Doubles;

/// Limits numbers to `min..max`.
record Clip(double min, double max) implements Formula {
    static Clip of(Options options) {
        var clip = new Clip(
                options.number("min", Double.NEGATIVE_INFINITY), options.number("max", Double.POSITIVE_INFINITY));
        if (clip.min > clip.max || (Double.isInfinite(clip.min) && Double.isInfinite(clip.max))) {
            throw options.problem("needs a min, a max, or both with the min not above the max");
        }
        return clip;
    }

    @Override
    public Expr apply(Expr x) {
        Expr raised = min == Double.NEGATIVE_INFINITY ? x : Exprs.apply(Op.MAX, x, Doubles.of(min));
        return max == Double.POSITIVE_INFINITY ? raised : Exprs.apply(Op.MIN, raised, Doubles.of(max));
    }
}
