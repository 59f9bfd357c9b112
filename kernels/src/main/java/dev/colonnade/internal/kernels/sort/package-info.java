/// Puts rows in order, without generated code.
///
/// A [KeyColumn] turns keys into *words*: longs that never contradict the keys' order, but may tie where the keys do
/// not. Nearly all the work is done on words, and only ties go back to the columns.
///
/// ```
/// RowSorter  orders a batch, by radix
/// Bounds     finds the range that each row falls in
/// TopRows    keeps the first rows of a stream
/// ```
@NullMarked
package dev.colonnade.internal.kernels.sort;

import org.jspecify.annotations.NullMarked;
