package dev.colonnade;

import dev.colonnade.internal.kernels.Moments;
import java.io.Serializable;
import java.util.Locale;

/// Summary statistics of some doubles, as [DoubleRdd#stats] gives them. It can also be the total of an aggregation.
public final class StatCounter implements Serializable {
    private Moments moments;

    /// The statistics of no values.
    public StatCounter() {
        this(Moments.NONE);
    }

    StatCounter(Moments moments) {
        this.moments = moments;
    }

    /// Adds a value.
    ///
    /// @return this counter
    public StatCounter merge(double value) {
        moments = moments.merge(new Moments(1, value, Double.isFinite(value) ? 0 : Double.NaN, value, value));
        return this;
    }

    /// Adds the values that `other` has counted.
    ///
    /// @return this counter
    public StatCounter merge(StatCounter other) {
        moments = moments.merge(other.moments);
        return this;
    }

    /// A counter of the same values, which changes separately.
    public StatCounter copy() {
        return new StatCounter(moments);
    }

    /// How many values there are.
    public long count() {
        return moments.count();
    }

    /// The mean, or 0 if there are no values.
    public double mean() {
        return moments.mean();
    }

    /// The count times the mean.
    public double sum() {
        return count() * mean();
    }

    /// The least value: NaN if any is NaN, and positive infinity if there are none.
    public double min() {
        return moments.min();
    }

    /// The greatest value: NaN if any is NaN, and negative infinity if there are none.
    public double max() {
        return moments.max();
    }

    /// The population variance, or NaN if there are no values.
    public double variance() {
        return moments.squaredDeviations() / count();
    }

    /// The variance with Bessel's correction, or NaN if there are fewer than two values.
    public double sampleVariance() {
        return count() < 2 ? Double.NaN : moments.squaredDeviations() / (count() - 1);
    }

    /// The same as [#variance].
    public double popVariance() {
        return variance();
    }

    /// The same as [#stdev].
    public double popStdev() {
        return stdev();
    }

    /// The square root of [#variance].
    public double stdev() {
        return Math.sqrt(variance());
    }

    /// The square root of [#sampleVariance].
    public double sampleStdev() {
        return Math.sqrt(sampleVariance());
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "(count: %d, mean: %f, stdev: %f, max: %f, min: %f)",
                count(),
                mean(),
                stdev(),
                max(),
                min());
    }
}
