package dev.colonnade.internal.ml.statistic;

import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.Kind;
import dev.colonnade.internal.ml.feature.RowContext;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/// Exact quantiles of the numbers in a feature that are not missing. They are NaN if all are.
///
/// The arithmetic is NumPy's, step for step, since a quantile that is one bit off a repeated value is no longer
/// repeated.
public record Quantiles(int feature, Fractions fractions) implements Statistic.ByValue<double[]> {
    /// Which quantiles to take, in ascending order.
    public interface Fractions extends Serializable {
        /// @param rows counts those with a missing value too
        double[] among(long rows);
    }

    public static Quantiles percentiles(int feature, double... percents) {
        return new Quantiles(
                feature,
                _ -> Arrays.stream(percents).map(percent -> percent / 100).toArray());
    }

    /// `count` numbers at equal steps from `first` to `last`.
    public static double[] evenly(double first, double last, int count) {
        double step = (last - first) / (count - 1);
        double[] numbers = new double[count];
        Arrays.setAll(numbers, index -> index == 0 ? first : index == count - 1 ? last : index * step + first);
        return numbers;
    }

    @Override
    public Feature.Dense key(List<Feature.Dense> features, RowContext row) {
        return features.get(feature).with(features.get(feature).number());
    }

    @Override
    public boolean needsTotals() {
        return true;
    }

    @Override
    public Statistic.Reader<double[]> start(Kind kind, String name, Statistic.Totals totals) {
        double[] ranks = Arrays.stream(fractions.among(totals.present() + totals.missing()))
                .map(fraction -> (totals.present() - 1) * fraction)
                .toArray();
        return new Selection(ranks);
    }

    private static final class Selection implements Statistic.Reader<double[]> {
        private final double[] ranks;
        private final double[] quantiles;
        private int found;
        private long before;
        private double previous;

        Selection(double[] ranks) {
            this.ranks = ranks;
            this.quantiles = new double[ranks.length];
            Arrays.fill(quantiles, Double.NaN);
        }

        @Override
        public void add(DistinctValue value) {
            if (value.isMissing()) {
                return;
            }
            double number = value.number();
            for (; found < ranks.length && ranks[found] <= before + value.count() - 1; found++) {
                double rank = ranks[found];
                quantiles[found] = rank >= before ? number : between(previous, number, rank - Math.floor(rank));
            }
            before += value.count();
            previous = number;
        }

        private static double between(double lower, double upper, double weight) {
            return weight < 0.5 ? lower + (upper - lower) * weight : upper - (upper - lower) * (1 - weight);
        }

        @Override
        public double[] finish() {
            return quantiles;
        }
    }
}
