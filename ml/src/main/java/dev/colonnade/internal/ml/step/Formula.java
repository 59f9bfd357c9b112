package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.RowContext;
import java.util.List;

/// A step that computes the same function of every number.
interface Formula extends Transform.Fixed {
    Expr apply(Expr x);

    @Override
    default List<Feature.Dense> apply(List<Feature.Dense> inputs, RowContext row) {
        return inputs.stream().map(input -> input.with(apply(input.number()))).toList();
    }
}
