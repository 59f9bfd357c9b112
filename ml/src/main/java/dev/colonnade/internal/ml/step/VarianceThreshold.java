package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.kernels.Moments;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.RowContext;
import dev.colonnade.internal.ml.statistic.FeatureMoments;
import dev.colonnade.internal.ml.statistic.Training;
import dev.colonnade.internal.table.term.QueryException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Drops the columns whose variance is not above the threshold.
record VarianceThreshold(double threshold) implements Estimator {
    record Choice(List<Boolean> keep) implements Transform {
        @Override
        public List<Feature.Dense> apply(List<Feature.Dense> inputs, RowContext row) {
            List<Feature.Dense> all = EachColumn.zip(inputs, keep, (_, input) -> input);
            return IntStream.range(0, all.size())
                    .filter(keep::get)
                    .mapToObj(all::get)
                    .toList();
        }
    }

    static VarianceThreshold of(Options options) {
        double threshold = options.number("threshold", 0);
        if (threshold < 0) {
            throw options.problem("threshold", "must be 0 or more");
        }
        return new VarianceThreshold(threshold);
    }

    @Override
    public Supplier<Choice> fit(Training data) {
        List<Supplier<Boolean>> verdicts = TrainingColumn.all(data).stream()
                .map(column -> column.from(new FeatureMoments(column.index()), moments -> varies(column, moments)))
                .toList();
        return () -> {
            var choice = new Choice(verdicts.stream().map(Supplier::get).toList());
            if (!choice.keep().contains(true)) {
                throw new QueryException("No column has a variance above " + threshold + ".");
            }
            return choice;
        };
    }

    private boolean varies(TrainingColumn column, Moments moments) {
        if (moments.count() == 0) {
            return false;
        }
        column.requireFinite(moments.min(), moments.max());
        return threshold == 0
                ? moments.min() < moments.max()
                : moments.squaredDeviations() / moments.count() > threshold;
    }
}
