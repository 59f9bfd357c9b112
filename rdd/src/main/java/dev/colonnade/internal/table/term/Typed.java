package dev.colonnade.internal.table.term;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;

/// A term that has been bound: its type, and the expressions for its value and for whether it has one.
///
/// @param value is arbitrary where `present` is false
public record Typed(ColumnType type, Expr value, Expr present) {
    public static Typed of(ColumnType type, Value stored) {
        return new Typed(type, ((Value.Scalar) stored).expr(), stored.present());
    }

    public Value.Scalar stored() {
        return new Value.Scalar(type.shape().type(), type.shape().javaClass(), value, present);
    }

    public Field field(String name) {
        return new Field(name, type, !present.isTrue());
    }
}
