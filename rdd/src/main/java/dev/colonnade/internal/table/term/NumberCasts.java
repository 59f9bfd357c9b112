package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.expr.Exprs.and;
import static dev.colonnade.internal.expr.Exprs.apply;
import static dev.colonnade.internal.expr.Exprs.convert;
import static dev.colonnade.internal.expr.Exprs.not;
import static dev.colonnade.internal.expr.Exprs.select;
import static dev.colonnade.internal.expr.Exprs.with;
import static dev.colonnade.internal.schema.ColumnType.Simple.BIGINT;
import static dev.colonnade.internal.schema.ColumnType.Simple.BOOLEAN;
import static dev.colonnade.internal.schema.ColumnType.Simple.DOUBLE;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.MathFunction;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.ColumnType.Decimal;
import dev.colonnade.internal.table.term.runtime.BigDecimals;
import java.math.BigDecimal;
import java.math.RoundingMode;

/// Casts from numbers to numbers and booleans. Decimals round halves away from zero, and so do floats and doubles on
/// their way to a decimal. On their way to an integer they round halves to even.
final class NumberCasts {
    private NumberCasts() {}

    static Checked attempt(Site site, Typed number, ColumnType to) {
        if (to == BOOLEAN) {
            Expr value = Types.isWide(number.type())
                    ? new WideDecimals(site).call("signum", number.value())
                    : number.value();
            return Checked.safe(apply(Op.NOT_EQUAL, value, Exprs.zero(value.type())));
        }
        if (Types.isReal(number.type())) {
            return Types.isReal(to) ? betweenReals(number.value(), to) : realToExact(site, number.value(), to);
        }
        return Types.isReal(to)
                ? Checked.safe(exactToReal(site, number, Types.computedAs(to)))
                : rounded(site, number, Types.scale(to), RoundingMode.HALF_UP, to);
    }

    /// An exact number with `digits` after the point, stored as the exact type `to`.
    ///
    /// @param digits at most the scale of `to`, and negative for tens, hundreds and so on
    static Checked rounded(Site site, Typed number, int digits, RoundingMode mode, ColumnType to) {
        int scale = Types.scale(number.type());
        int dropped = Math.max(scale - digits, 0);
        int added = Types.scale(to) - (scale - dropped);
        if (Types.isWide(number.type()) || Types.isWide(to) || dropped > Decimal.MAX_NARROW_PRECISION) {
            var wide = new WideDecimals(site);
            Expr value = wide.of(number);
            value = dropped == 0 ? value : wide.rescaled(value, digits, mode);
            value = added == 0 ? value : wide.rescaled(value, Types.scale(to), mode);
            return wide.fit(value, Types.wholeDigits(number.type()) + Math.min(dropped, 1), to);
        }
        if (dropped == 0) {
            return Integers.scaled(number, Range.powerOfTen(added), to);
        }
        long divisor = Range.powerOfTen(dropped);
        Expr quotient = Integers.divide(convert(number.value(), Type.LONG), divisor, mode);
        Range before = Range.of(number);
        return added == 0
                ? Integers.fit(quotient, new Range(before.min() / divisor - 1, before.max() / divisor + 1), to)
                : Integers.scaled(Typed.bigint(quotient), Range.powerOfTen(added), BIGINT)
                        .then(product -> Integers.fit(product, Range.of(BIGINT), to));
    }

    private static Checked betweenReals(Expr value, ColumnType to) {
        Expr converted = convert(value, Types.computedAs(to));
        return new Checked(
                converted, to == DOUBLE ? Exprs.FALSE : and(Reals.isFinite(value), not(Reals.isFinite(converted))));
    }

    private static Checked realToExact(Site site, Expr real, ColumnType to) {
        Expr value = convert(real, Type.DOUBLE);
        if (!(to instanceof Decimal decimal)) {
            Expr whole = Exprs.math(MathFunction.RINT, value);
            double least = (double) Range.of(to).min();
            Expr fits = and(apply(Op.LESS_OR_EQUAL, Exprs.of(least), whole), apply(Op.LESS, whole, Exprs.of(-least)));
            return new Checked(convert(whole, Types.computedAs(to)), not(fits));
        }
        Expr unscaled = Reals.round(apply(Op.MULTIPLY, value, powerOfTen(decimal.scale())), RoundingMode.HALF_UP);
        return new Checked(
                decimal.isWide()
                        ? site.call(Methods.of(BigDecimals.class, "ofUnscaled"), unscaled, Exprs.of(decimal.scale()))
                        : convert(unscaled, Type.LONG),
                not(apply(Op.LESS, apply(Op.ABS, unscaled), powerOfTen(decimal.precision()))));
    }

    private static Expr exactToReal(Site site, Typed number, Type to) {
        if (Types.isWide(number.type())) {
            return new WideDecimals(site).call(to == Type.FLOAT ? "floatValue" : "doubleValue", number.value());
        }
        Expr value = number.value();
        int scale = Types.scale(number.type());
        if (scale == 0) {
            return convert(value, to);
        }
        Expr unit = convert(powerOfTen(scale), to);
        Expr atOnce = apply(Op.DIVIDE, convert(value, to), unit);
        // With more digits than the type holds exactly, the parts before and after the point are converted apart.
        Expr apart = apply(
                Op.ADD,
                convert(with(value, Op.DIVIDE, Range.powerOfTen(scale)), to),
                apply(Op.DIVIDE, convert(with(value, Op.REMAINDER, Range.powerOfTen(scale)), to), unit));
        long exact = 1L << (to == Type.FLOAT ? Float.PRECISION : Double.PRECISION);
        return select(new Range(-exact, exact).excludes(value, Range.of(number)), apart, atOnce);
    }

    private static Expr powerOfTen(int exponent) {
        return Exprs.of(BigDecimal.TEN.pow(exponent).doubleValue());
    }
}
