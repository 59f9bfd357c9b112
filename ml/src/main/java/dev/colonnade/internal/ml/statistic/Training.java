package dev.colonnade.internal.ml.statistic;

import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.RowContext;
import java.util.List;
import java.util.function.Supplier;

/// The data that a step is being fitted on.
public interface Training {
    /// The step's input, for its names and kinds.
    List<Feature.Dense> features();

    /// The row that they are bound to.
    RowContext row();

    /// The result can be had once the [Scan] has run.
    <R> Supplier<R> ask(Statistic<R> statistic);
}
