package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.ml.feature.Doubles;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.RowContext;
import java.util.List;
import java.util.stream.Stream;

/// Scales each row to a length of 1. A row of zeros stays as it is.
record Normalize(Norm norm) implements Transform.Fixed {
    enum Norm {
        L1,
        L2,
        MAX
    }

    static Normalize of(Options options) {
        return new Normalize(options.choice("norm", Norm.L2));
    }

    @Override
    public List<Feature.Dense> apply(List<Feature.Dense> inputs, RowContext row) {
        Stream<Expr> sizes = inputs.stream().map(input -> Exprs.apply(Op.ABS, input.number()));
        Expr length = switch (norm) {
            case L1 -> sizes.reduce(Doubles.ZERO, Doubles::plus);
            case L2 ->
                Exprs.apply(
                        Op.SQRT, sizes.map(size -> Doubles.times(size, size)).reduce(Doubles.ZERO, Doubles::plus));
            case MAX -> sizes.reduce(Doubles.ZERO, (most, size) -> Exprs.apply(Op.MAX, most, size));
        };
        Expr divisor = Exprs.select(Exprs.apply(Op.EQUAL, length, Doubles.ZERO), Doubles.ONE, length);
        return inputs.stream()
                .map(input -> input.with(Doubles.over(input.number(), divisor)))
                .toList();
    }
}
