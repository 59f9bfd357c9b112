package dev.colonnade.ml;

/// The features of one row that are not zero. The arrays are the caller's own.
///
/// @param width how many features there are in all
/// @param indices in ascending order, from 0
@SuppressWarnings("ArrayRecordComponent")
public record SparseRow(int width, int[] indices, double[] values) {}
