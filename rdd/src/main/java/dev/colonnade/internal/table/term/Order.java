package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.expr.Exprs.and;
import static dev.colonnade.internal.expr.Exprs.apply;
import static dev.colonnade.internal.expr.Exprs.convert;
import static dev.colonnade.internal.expr.Exprs.not;
import static dev.colonnade.internal.expr.Exprs.or;
import static dev.colonnade.internal.expr.Exprs.with;
import static dev.colonnade.internal.schema.ColumnType.Simple.BOOLEAN;
import static dev.colonnade.internal.schema.ColumnType.Simple.DATE;
import static dev.colonnade.internal.schema.ColumnType.Simple.DOUBLE;
import static dev.colonnade.internal.schema.ColumnType.Simple.FLOAT;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.ColumnType.Decimal;
import dev.colonnade.internal.table.term.runtime.Collation;
import java.util.Objects;

/// Two values in forms that compare as SQL says: NaN equals itself and is the greatest, and text goes by code points.
///
/// @param site leaves out the rows where either is null
record Order(Site site, Expr left, Expr right) {
    /// @param type the one that both convert to
    static Order of(Site site, Operand a, Operand b, ColumnType type) {
        if (type instanceof Decimal && Types.isExact(a.type()) && Types.isExact(b.type())) {
            return ofExact(site, a.typed(), b.typed());
        }
        if (a.type() == DATE && isMidnight(b)) {
            return new Order(site, a.typed().value(), b.as(DATE).value());
        }
        if (b.type() == DATE && isMidnight(a)) {
            return new Order(site, a.as(DATE).value(), b.typed().value());
        }
        return new Order(site, a.as(type).value(), b.as(type).value());
    }

    /// Whether it is a known timestamp that is as good as a date, as a date plus some days is.
    private static boolean isMidnight(Operand operand) {
        Expr value = operand.typed().value();
        return Types.isTime(operand.type()) && value.isKnown() && value.bits() % Casts.unitsPerDay(operand.type()) == 0;
    }

    private static Order ofExact(Site site, Typed a, Typed b) {
        if (Types.isWide(a.type()) || Types.isWide(b.type())) {
            var wide = new WideDecimals(site);
            return new Order(site, wide.call("compareTo", wide.of(a), wide.of(b)), Exprs.of(0));
        }
        int scale = Math.max(Types.scale(a.type()), Types.scale(b.type()));
        return new Order(site, atScale(a, scale), atScale(b, scale));
    }

    /// A number that would need more than 18 digits is beyond any narrow decimal, so it need not be exact.
    private static Expr atScale(Typed number, int scale) {
        int added = scale - Types.scale(number.type());
        Expr value = convert(number.value(), Type.LONG);
        if (added > 0 && Types.wholeDigits(number.type()) + scale > Decimal.MAX_NARROW_PRECISION) {
            long beyond = Range.powerOfTen(Decimal.MAX_NARROW_PRECISION - added);
            value = with(with(value, Op.MIN, beyond), Op.MAX, -beyond);
        }
        return with(value, Op.MULTIPLY, Range.powerOfTen(added));
    }

    Order reversed() {
        return new Order(site, right, left);
    }

    Expr isEqual() {
        return switch (left.type()) {
            case BOOLEAN -> not(apply(Op.XOR, left, right));
            case INT, LONG -> apply(Op.EQUAL, left, right);
            case FLOAT, DOUBLE -> or(apply(Op.EQUAL, left, right), and(Reals.isNan(left), Reals.isNan(right)));
            case STRING -> site.call(Methods.of(String.class, "equals"), left, right);
            case OBJECT -> site.call(Methods.of(Objects.class, "equals"), left, right);
        };
    }

    Expr isLess() {
        return switch (left.type()) {
            case BOOLEAN -> and(not(left), right);
            case INT, LONG -> apply(Op.LESS, left, right);
            case FLOAT, DOUBLE ->
                Reals.isNan(right).isFalse()
                        ? apply(Op.LESS, left, right)
                        : and(not(Reals.isNan(left)), not(apply(Op.LESS_OR_EQUAL, right, left)));
            case STRING -> with(site.call(Methods.of(Collation.class, "compare"), left, right), Op.LESS, 0);
            case OBJECT -> with(new WideDecimals(site).call("compareTo", left, right), Op.LESS, 0);
        };
    }
}
