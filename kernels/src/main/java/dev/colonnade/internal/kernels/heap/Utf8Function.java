package dev.colonnade.internal.kernels.heap;

import dev.colonnade.internal.column.Utf8;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Type;
import java.util.List;

/// A pure function of one string that can do without the `String`. A column's rows, or its dictionary's entries, are
/// given to it as bytes.
public interface Utf8Function {
    /// @param text holds the string from `from` up to `to`, and perhaps others around it
    double ofBytes(byte[] text, int from, int to);

    default double ofString(String text) {
        byte[] bytes = Utf8.encode(text);
        return ofBytes(bytes, 0, bytes.length);
    }

    /// The function of a string expression.
    default Expr call(Expr text) {
        return Exprs.call(Utf8Call.OF_STRING, Exprs.TRUE, List.of(Exprs.objectParameter(Type.OBJECT, this), text));
    }
}
