package dev.colonnade.ml;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/// What applying a model met. The maps have every column that a step imputes or encodes, in the spec's order.
///
/// @param imputed how many missing values of each column were replaced
/// @param unseen how many values of each column were categories that the training data did not have
public record FeatureReport(long rows, Map<String, Long> imputed, Map<String, Long> unseen) {
    /// Copies the maps.
    public FeatureReport {
        imputed = Collections.unmodifiableMap(new LinkedHashMap<>(imputed));
        unseen = Collections.unmodifiableMap(new LinkedHashMap<>(unseen));
    }
}
