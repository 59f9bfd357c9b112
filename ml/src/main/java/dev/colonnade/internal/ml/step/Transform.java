package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.RowContext;
import dev.colonnade.internal.ml.statistic.Training;
import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;

/// A fitted step. Each is a record, whose components are what a model file holds of it.
public interface Transform extends Serializable {
    List<? extends Feature> apply(List<Feature.Dense> inputs, RowContext row);

    /// What is kept in the model, if the training data is treated in another way.
    default Transform forNewRows() {
        return this;
    }

    /// A step with nothing to fit.
    interface Fixed extends Transform, Estimator {
        @Override
        default Supplier<Transform> fit(Training data) {
            return () -> this;
        }
    }
}
