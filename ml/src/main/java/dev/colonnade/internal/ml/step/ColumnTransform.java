package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.RowContext;
import java.io.Serializable;

/// What a [ColumnEstimator] has fitted to one column. Each is a record, as for a [Transform].
public interface ColumnTransform extends Serializable {
    Feature apply(Feature.Dense input, RowContext row);

    /// See [Transform#forNewRows].
    default ColumnTransform forNewRows() {
        return this;
    }
}
