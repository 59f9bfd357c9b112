package dev.colonnade.internal.ml.statistic;

import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.Kind;
import dev.colonnade.internal.ml.feature.RowContext;
import java.util.List;

/// The most frequent value of a feature that is not missing, if there is one. Of several, it is the least.
public record Mode(int feature) implements Statistic.ByValue<List<Object>> {
    @Override
    public Feature.Dense key(List<Feature.Dense> features, RowContext row) {
        return features.get(feature);
    }

    @Override
    public Statistic.Reader<List<Object>> start(Kind kind, String name, Statistic.Totals totals) {
        return new Statistic.Reader<>() {
            private List<Object> best = List.of();
            private long most;

            @Override
            public void add(DistinctValue value) {
                if (!value.isMissing() && value.count() > most) {
                    most = value.count();
                    best = List.of(value.object(kind));
                }
            }

            @Override
            public List<Object> finish() {
                return best;
            }
        };
    }
}
