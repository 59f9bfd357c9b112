package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.kernels.Moments;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.statistic.FeatureMoments;
import dev.colonnade.internal.ml.statistic.Quantiles;
import dev.colonnade.internal.ml.statistic.Statistic;
import dev.colonnade.internal.ml.statistic.Training;
import dev.colonnade.internal.table.term.QueryException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// One of the features that a step is being fitted on.
record TrainingColumn(Training data, int index) {
    static List<TrainingColumn> all(Training data) {
        return IntStream.range(0, data.features().size())
                .mapToObj(index -> new TrainingColumn(data, index))
                .toList();
    }

    Feature.Dense feature() {
        return data.features().get(index);
    }

    /// What `fit` makes of a statistic, once that is there.
    <R, T> Supplier<T> from(Statistic<R> statistic, Function<R, T> fit) {
        Supplier<R> result = data.ask(statistic);
        return () -> fit.apply(result.get());
    }

    /// Refuses a column without finite moments.
    <T> Supplier<T> fromMoments(Function<Moments, T> fit) {
        return from(new FeatureMoments(index), moments -> {
            requireValues(moments.count() > 0);
            requireFinite(moments.min(), moments.max(), moments.squaredDeviations());
            return fit.apply(moments);
        });
    }

    /// Refuses a column without finite quantiles.
    <T> Supplier<T> fromQuantiles(Quantiles quantiles, Function<double[], T> fit) {
        return from(quantiles, values -> {
            requireValues(!Arrays.stream(values).allMatch(Double::isNaN));
            requireFinite(values);
            return fit.apply(values);
        });
    }

    void requireValues(boolean hasSome) {
        if (!hasSome) {
            throw problem("has no values to learn from. Leave it out, or impute a constant first.");
        }
    }

    void requireFinite(double... values) {
        if (!Arrays.stream(values).allMatch(Double::isFinite)) {
            throw problem("has values that are infinite or too large. Clip it first.");
        }
    }

    /// @param predicate the rest of a sentence about the column
    QueryException problem(String predicate) {
        return new QueryException("The column " + ColumnNames.quote(feature().name()) + " " + predicate);
    }
}
