/// Finds equal keys and combines their values, off the heap.
///
/// ```
/// Aggregator     strings in keys become codes
///  └ GroupTable  keys become slots, by a DenseIndex while their range is small and by a HashIndex after that
///     └ Accumulators  one row per slot, updated by the Combiner's generated loop
/// KeyIndex       the same codes and HashIndex alone, for operators that keep their own rows
/// ```
@NullMarked
package dev.colonnade.internal.kernels.group;

import org.jspecify.annotations.NullMarked;
