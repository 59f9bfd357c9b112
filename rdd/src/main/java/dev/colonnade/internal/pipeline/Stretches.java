package dev.colonnade.internal.pipeline;

import org.jspecify.annotations.Nullable;

/// Elements that are in columns for some stretches and objects for others.
@FunctionalInterface
public non-sealed interface Stretches extends Elements {
    /// The next stretch, or null at the end. It is lent, and has to be read to its end before the next is asked for.
    @Nullable
    Stretch next();
}
