package dev.colonnade.internal.ml.step;

import dev.colonnade.internal.ml.statistic.Training;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/// A step that is fitted to each of its columns on its own.
interface ColumnEstimator extends Estimator {
    Supplier<? extends ColumnTransform> fit(TrainingColumn column);

    @Override
    default Supplier<EachColumn> fit(Training data) {
        List<Supplier<? extends ColumnTransform>> columns = new ArrayList<>();
        TrainingColumn.all(data).forEach(column -> columns.add(fit(column)));
        return () -> new EachColumn(
                columns.stream().<ColumnTransform>map(Supplier::get).toList());
    }
}
