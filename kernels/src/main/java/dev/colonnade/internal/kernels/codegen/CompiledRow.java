package dev.colonnade.internal.kernels.codegen;

import org.jspecify.annotations.Nullable;

/// The superclass of the parts of a [RowFunction]. One instance serves every thread.
public abstract class CompiledRow {
    /// @param knownBits and `knownObjects` hold the part's parameters
    /// @param bits and `objects` hold what parts leave for later ones
    public abstract void run(
            @Nullable Object[] row,
            long[] knownBits,
            @Nullable Object[] knownObjects,
            long[] bits,
            @Nullable Object[] objects,
            double[] results);
}
