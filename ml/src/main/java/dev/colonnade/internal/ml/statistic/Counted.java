package dev.colonnade.internal.ml.statistic;

import dev.colonnade.internal.ml.feature.Kind;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// A statistic of values, and what tasks need to know of its key.
///
/// @param first where the key is among a scan's arguments. The `amounts` follow it.
record Counted(
        Statistic.ByValue<?> statistic,
        Kind kind,
        String name,
        @Nullable String fill,
        int first,
        int amounts) implements Serializable {}
