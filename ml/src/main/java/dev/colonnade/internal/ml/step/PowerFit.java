package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.kernels.Moments;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.Kind;
import dev.colonnade.internal.ml.feature.RowContext;
import dev.colonnade.internal.ml.statistic.DistinctValue;
import dev.colonnade.internal.ml.statistic.Statistic;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/// The [PowerTransform] under which a feature is most likely normal, if it has any values.
///
/// The search needs the data a hundred times, so it runs on a digest. Values that are close in rank and in logarithm
/// become two points with their weight, mean and variance. Up to [#RUNS] rows, the digest is the data itself.
record PowerFit(int feature, PowerTransform.Method method, boolean standardize)
        implements Statistic.ByValue<List<PowerTransform>> {
    private static final int RUNS = 1 << 14;
    private static final double MAX_RUN_WIDTH = 1.0 / 256;
    /// Keeps every square of an exponential finite.
    private static final double MAX_EXPONENT = 150;

    private static final double TOLERANCE = 1e-10;
    private static final double GOLDEN = (Math.sqrt(5) - 1) / 2;

    @Override
    public Feature.Dense key(List<Feature.Dense> features, RowContext row) {
        Feature.Dense input = features.get(feature);
        PowerTransform.requireDomain(method, input, row);
        return input.with(input.number());
    }

    @Override
    public boolean needsTotals() {
        return true;
    }

    @Override
    public Statistic.Reader<List<PowerTransform>> start(Kind kind, String name, Statistic.Totals totals) {
        return new Statistic.Reader<>() {
            private final DoubleStream.Builder logs = DoubleStream.builder();
            private final DoubleStream.Builder weights = DoubleStream.builder();
            private Moments run = Moments.NONE;

            @Override
            public void add(DistinctValue value) {
                if (value.isMissing()) {
                    return;
                }
                double log = method.log(value.number());
                if (run.count() + value.count() > totals.present() / RUNS || log - run.min() > MAX_RUN_WIDTH) {
                    endRun();
                }
                run = run.merge(new Moments(value.count(), log, 0, log, log));
            }

            private void endRun() {
                if (run.count() > 0) {
                    double deviation = Math.sqrt(run.squaredDeviations() / run.count());
                    logs.add(run.mean() - deviation).add(run.mean() + deviation);
                    weights.add(run.count() / 2.0 / totals.present()).add(run.count() / 2.0 / totals.present());
                }
                run = Moments.NONE;
            }

            @Override
            public List<PowerTransform> finish() {
                endRun();
                return totals.present() == 0
                        ? List.of()
                        : List.of(new Digest(
                                        logs.build().toArray(), weights.build().toArray())
                                .fit());
            }
        };
    }

    /// Logarithms in ascending order, and weights that add up to 1.
    private final class Digest {
        private final double[] logs;
        private final double[] weights;
        private final double meanLog;

        Digest(double[] logs, double[] weights) {
            this.logs = logs;
            this.weights = weights;
            this.meanLog =
                    logs[0] + mean(Arrays.stream(logs).map(log -> log - logs[0]).toArray());
        }

        PowerTransform fit() {
            double range = logs[logs.length - 1] - logs[0];
            double lambda = range == 0 ? 1 : likeliest(1 - MAX_EXPONENT / range, 1 + MAX_EXPONENT / range);
            if (!standardize) {
                return new PowerTransform(method, lambda, 0, 0, 1);
            }
            double[] values = transformed(lambda);
            Scale scale = Scale.of(mean(values), Math.sqrt(variance(values)));
            return new PowerTransform(method, lambda, meanLog, scale.center(), scale.scale());
        }

        /// A search by golden sections.
        private double likeliest(double least, double most) {
            double low = Math.min(least, -2);
            double high = Math.max(most, 4);
            double left = high - GOLDEN * (high - low);
            double right = low + GOLDEN * (high - low);
            double atLeft = likelihood(left);
            double atRight = likelihood(right);
            while (high - low > TOLERANCE * (1 + Math.abs(low))) {
                if (atLeft > atRight) {
                    high = right;
                    right = left;
                    atRight = atLeft;
                    left = high - GOLDEN * (high - low);
                    atLeft = likelihood(left);
                } else {
                    low = left;
                    left = right;
                    atLeft = atRight;
                    right = low + GOLDEN * (high - low);
                    atRight = likelihood(right);
                }
            }
            return Double.isFinite(meanLog) ? (low + high) / 2 : Double.NaN;
        }

        /// Its logarithm for one row, less a constant. What [PowerTransform#origin] takes out of the variance is just
        /// what the transform's slope would put in.
        private double likelihood(double lambda) {
            double likelihood = -Math.log(variance(transformed(lambda)));
            return Double.isNaN(likelihood) ? Double.NEGATIVE_INFINITY : likelihood;
        }

        private double[] transformed(double lambda) {
            return Arrays.stream(logs)
                    .map(new PowerTransform(method, lambda, meanLog, 0, 1)::ofLog)
                    .toArray();
        }

        private double mean(double[] values) {
            return IntStream.range(0, values.length)
                    .mapToDouble(index -> weights[index] * values[index])
                    .sum();
        }

        private double variance(double[] values) {
            double mean = mean(values);
            return mean(Arrays.stream(values)
                    .map(value -> (value - mean) * (value - mean))
                    .toArray());
        }
    }
}
