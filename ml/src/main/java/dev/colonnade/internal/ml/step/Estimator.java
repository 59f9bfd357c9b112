package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.ml.statistic.Training;
import java.util.Optional;
import java.util.function.Supplier;

/// A step before it is fitted.
public interface Estimator {
    /// Asks for the statistics that it needs. The supplier is called once they are there.
    ///
    /// @throws QueryException if the step does not suit its input, as may the supplier
    Supplier<? extends Transform> fit(Training data);

    /// The column that it learns from besides its features, if any.
    default Optional<String> target() {
        return Optional.empty();
    }
}
