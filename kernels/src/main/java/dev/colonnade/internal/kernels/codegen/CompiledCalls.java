package dev.colonnade.internal.kernels.codegen;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.ColumnBuilder;
import dev.colonnade.internal.expr.Expr;
import org.jspecify.annotations.Nullable;

/// The superclass of the loops that [CallRenderer] generates. One instance serves every thread.
public abstract class CompiledCalls {
    /// Appends each expression's value for the rows from `from` up to `to` to its builder. It stops after the row
    /// that brings the builders' text above `maxText` bytes.
    ///
    /// @param known the parameters and string constants: see [CallRenderer.Rendered]
    public abstract void run(Column[] inputs, Expr[] known, ColumnBuilder[] results, int from, int to, long maxText);

    /// What a string column holds for a call that was not made.
    protected static String orEmpty(@Nullable Object string) {
        return string == null ? "" : (String) string;
    }
}
