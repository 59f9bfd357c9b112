package dev.colonnade.internal.cuda.source;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.kernels.loop.Loop;
import java.util.List;
import java.util.Map;

/// The generated part of a kernel, and what it must be given. Inputs and parameters go by order of first use, so scans
/// that differ only in columns or captured values have the same text.
///
/// @param parameters the bits of each
public record RowCode(String text, List<Input> inputs, List<Long> parameters) {
    /// @param key `LONG` expressions, for a kernel that groups
    /// @param lookups the types of the columns that hold codes into a table, by position
    public static RowCode of(Loop.Scan scan, List<Expr> key, Map<Integer, DataType> lookups) {
        return new CudaRenderer(scan, key, lookups).render();
    }
}
