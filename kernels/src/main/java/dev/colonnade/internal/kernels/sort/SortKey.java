package dev.colonnade.internal.kernels.sort;

import java.io.Serializable;

/// A column to sort by. Values compare as their boxes' `compareTo` does, and nulls equal each other.
///
/// @param nullsFirst whether nulls come before all values, in either direction
public record SortKey(int column, boolean descending, boolean nullsFirst) implements Serializable {}
