package dev.colonnade.internal.ml.model;

import dev.colonnade.internal.ml.feature.Feature;
import dev.colonnade.internal.ml.feature.RowContext;
import dev.colonnade.internal.ml.step.StepType;
import dev.colonnade.internal.ml.step.Transform;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/// Columns, and the fitted steps that they take together.
public record Chain(List<String> columns, List<Link> steps) implements Serializable {
    public record Link(StepType type, Transform transform) implements Serializable {}

    Chain then(StepType type, Transform transform) {
        return new Chain(
                columns,
                Stream.concat(steps.stream(), Stream.of(new Link(type, transform)))
                        .toList());
    }

    List<? extends Feature> features(RowContext row) {
        List<? extends Feature> features = columns.stream().map(row::column).toList();
        for (Link step : steps) {
            features = step.transform().apply(Feature.dense(features), row);
        }
        return features;
    }

    /// What a next step gets.
    List<Feature.Dense> denseFeatures(RowContext row) {
        return Feature.dense(features(row));
    }

    Chain forNewRows() {
        return new Chain(
                columns,
                steps.stream()
                        .map(step -> new Link(step.type(), step.transform().forNewRows()))
                        .toList());
    }
}
