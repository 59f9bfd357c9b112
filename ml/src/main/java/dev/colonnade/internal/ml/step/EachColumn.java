package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.RowContext;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/// A transform for each column.
public record EachColumn(List<ColumnTransform> columns) implements Transform {
    /// Each input with its own one of `parameters`.
    static <P, F extends Feature> List<F> zip(
            List<Feature.Dense> inputs, List<P> parameters, BiFunction<P, Feature.Dense, F> apply) {
        if (inputs.size() != parameters.size()) {
            throw new IllegalArgumentException(
                    "a step has parameters for " + parameters.size() + " columns, but gets " + inputs.size());
        }
        return IntStream.range(0, inputs.size())
                .mapToObj(index -> apply.apply(parameters.get(index), inputs.get(index)))
                .toList();
    }

    @Override
    public List<Feature> apply(List<Feature.Dense> inputs, RowContext row) {
        return zip(inputs, columns, (transform, input) -> transform.apply(input, row));
    }

    @Override
    public Transform forNewRows() {
        return new EachColumn(columns.stream().map(ColumnTransform::forNewRows).toList());
    }
}
