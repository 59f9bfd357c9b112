package dev.colonnade.internal.table.term;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import java.util.List;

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

    /// A null.
    public static Typed absent(ColumnType type) {
        return new Typed(type, Exprs.zero(Types.computedAs(type)), Exprs.FALSE);
    }

    static Typed bigint(Expr value) {
        return new Typed(ColumnType.Simple.BIGINT, value, Exprs.TRUE);
    }

    static Expr allPresent(List<Typed> values) {
        return values.stream().map(Typed::present).reduce(Exprs.TRUE, Exprs::and);
    }

    /// A value that is not on the heap, as a `long` of the bits that its column has.
    Expr bits() {
        Expr integer = value.type().isFloatingPoint()
                ? Exprs.reinterpret(value, value.type() == Type.FLOAT ? Type.INT : Type.LONG)
                : value;
        return Exprs.convert(integer, Type.LONG);
    }
}
