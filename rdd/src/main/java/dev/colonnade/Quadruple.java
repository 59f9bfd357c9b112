package dev.colonnade;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// Four values, any of which may be null. It stands where Spark has `Tuple4`.
public record Quadruple<
                A extends @Nullable Object,
                B extends @Nullable Object,
                C extends @Nullable Object,
                D extends @Nullable Object>(
        A first, B second, C third, D fourth) implements Serializable {}
