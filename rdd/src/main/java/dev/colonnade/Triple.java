package dev.colonnade;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// Three values, any of which may be null. It stands where Spark has `Tuple3`.
public record Triple<A extends @Nullable Object, B extends @Nullable Object, C extends @Nullable Object>(
        A first, B second, C third) implements Serializable {}
