package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.expr.Exprs.apply;
import static dev.colonnade.internal.expr.Exprs.convert;
import static dev.colonnade.internal.schema.ColumnType.Simple.BIGINT;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.ColumnType.Decimal;
import dev.colonnade.internal.table.term.runtime.BigDecimals;
import java.math.BigDecimal;
import java.math.RoundingMode;

/// Exact numbers as [BigDecimal]s, for types of more than 18 digits.
///
/// @param site leaves out the rows where an operand is null
record WideDecimals(Site site) {
    /// An exact number of any type.
    Expr of(Typed number) {
        return Types.isWide(number.type())
                ? number.value()
                : site.call(
                        Methods.of(BigDecimal.class, "valueOf", long.class, int.class),
                        convert(number.value(), Type.LONG),
                        Exprs.of(Types.scale(number.type())));
    }

    /// Calls one of [BigDecimal]'s methods.
    Expr call(String method, Expr value) {
        return site.call(Methods.of(BigDecimal.class, method), value);
    }

    Expr call(String method, Expr a, Expr b) {
        return site.call(Methods.of(BigDecimal.class, method, BigDecimal.class), a, b);
    }

    Expr rescaled(Expr value, int scale, RoundingMode mode) {
        return site.call(
                Methods.of(BigDecimal.class, "setScale", int.class, RoundingMode.class),
                value,
                Exprs.of(scale),
                Literals.object(mode));
    }

    /// Stores a value that has the scale of the exact `type`.
    ///
    /// @param wholeDigits the most that it can have before the point
    Checked fit(Expr value, int wholeDigits, ColumnType type) {
        if (type instanceof Decimal decimal) {
            return new Checked(
                    decimal.isWide() ? value : site.call(Methods.of(BigDecimals.class, "unscaled"), value),
                    wholeDigits <= Types.wholeDigits(type)
                            ? Exprs.FALSE
                            : apply(Op.LESS, Exprs.of(decimal.precision()), call("precision", value)));
        }
        return site.attempt(Methods.of(BigDecimal.class, "longValueExact"), value)
                .then(integer -> Integers.fit(integer, Range.of(BIGINT), type));
    }
}
