package dev.colonnade.internal.action;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.memory.Bitmaps;
import dev.colonnade.internal.shape.Rows;

/// The elements of a `DoubleRdd`, which a list or an iterator may have given a null.
final class Doubles {
    private static final String NULL_DOUBLE = "A DoubleRdd cannot hold null";

    private Doubles() {}

    /// The program with a guard against null.
    static Program of(Program program) {
        Value result = program.result();
        Expr value = result instanceof Value.Scalar scalar && scalar.type() == DataType.DOUBLE
                ? scalar.expr()
                : Exprs.of(0.0);
        return program.requiring(result.present(), NULL_DOUBLE).giving(Value.of(value));
    }

    static Column column(Rows rows) {
        Column values = rows.batch().column(0);
        if (values.mayHaveNulls() && Bitmaps.count(values.validity(), rows.count()) < rows.count()) {
            throw new NullPointerException(NULL_DOUBLE);
        }
        return values;
    }
}
