package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.expr.HeapFunction;
import dev.colonnade.internal.ml.feature.Doubles;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.RowContext;
import dev.colonnade.internal.ml.statistic.Quantiles;
import java.util.Arrays;
import java.util.Objects;

/// Maps a number to its place among the quantiles, from 0 to 1, or on from there to the normal distribution.
@SuppressWarnings("ArrayRecordComponent")
public record QuantileTransform(Distribution outputDistribution, double[] quantiles) implements ColumnTransform {
    private static final HeapFunction OF_NUMBER = HeapFunction.of(QuantileTransform.class, "ofNumber");
    private static final int MAX_QUANTILES = 1 << 20;
    /// How much of the normal distribution is cut off at each end, so that the extremes stay finite.
    private static final double TAIL = 1e-7 - Math.ulp(1.0);

    public enum Distribution {
        UNIFORM,
        NORMAL
    }

    public QuantileTransform {
        Objects.checkIndex(0, quantiles.length);
    }

    static ColumnEstimator of(Options options) {
        int most = options.integer("n_quantiles", 2, MAX_QUANTILES, 1000);
        Distribution distribution = options.choice("output_distribution", Distribution.UNIFORM);
        // By way of percents, which is where scikit-learn's quantiles get their last bit from.
        Quantiles.Fractions fractions = rows -> Arrays.stream(Quantiles.evenly(0, 1, Math.clamp(rows, 1, most)))
                .map(fraction -> fraction * 100 / 100)
                .toArray();
        return column -> column.fromQuantiles(
                new Quantiles(column.index(), fractions), quantiles -> new QuantileTransform(distribution, quantiles));
    }

    @Override
    public Feature apply(Feature.Dense input, RowContext row) {
        return input.with(Doubles.call(OF_NUMBER, this, input.number()));
    }

    /// Generated code calls it.
    public double ofNumber(double x) {
        if (Double.isNaN(x)) {
            return Double.NaN;
        }
        return outputDistribution == Distribution.UNIFORM
                ? place(x)
                : Normal.quantile(Math.clamp(place(x), TAIL, 1 - TAIL));
    }

    /// A repeated quantile is at the middle of its places, unless it is the least or the greatest.
    private double place(double x) {
        int last = quantiles.length - 1;
        if (x <= quantiles[0] || x >= quantiles[last]) {
            return x <= quantiles[0] ? 0 : 1;
        }
        int below = Ascending.countUpTo(quantiles, x) - 1;
        if (quantiles[below] == x) {
            return (Ascending.countUpTo(quantiles, Math.nextDown(x)) + below) / 2.0 / last;
        }
        return (below + (x - quantiles[below]) / (quantiles[below + 1] - quantiles[below])) / last;
    }
}
