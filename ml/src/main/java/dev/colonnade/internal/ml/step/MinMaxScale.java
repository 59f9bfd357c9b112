package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.ml.feature.Doubles;
import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.RowContext;
import java.util.function.Supplier;

/// Maps a column's range onto `low..high`. A constant column goes to `low`.
record MinMaxScale(double low, double high, boolean clip) implements ColumnEstimator {
    record Range(double min, double max, double low, double high, boolean clip) implements ColumnTransform {
        @Override
        public Feature apply(Feature.Dense input, RowContext row) {
            Expr unit = Scale.of(min, max - min).apply(input.number());
            Expr scaled = Doubles.plus(Doubles.times(unit, Doubles.of(high - low)), Doubles.of(low));
            return input.with(clip ? new Clip(low, high).apply(scaled) : scaled);
        }
    }

    static MinMaxScale of(Options options) {
        double[] range = options.ascending("feature_range", 2, 2).orElse(new double[] {0, 1});
        return new MinMaxScale(range[0], range[1], options.flag("clip", false));
    }

    @Override
    public Supplier<Range> fit(TrainingColumn column) {
        return column.fromMoments(moments -> new Range(moments.min(), moments.max(), low, high, clip));
    }
}
