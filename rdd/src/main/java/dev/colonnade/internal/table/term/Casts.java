package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.expr.Exprs.and;
import static dev.colonnade.internal.expr.Exprs.convert;
import static dev.colonnade.internal.expr.Exprs.not;
import static dev.colonnade.internal.expr.Exprs.with;
import static dev.colonnade.internal.schema.ColumnType.Simple.BIGINT;
import static dev.colonnade.internal.schema.ColumnType.Simple.BOOLEAN;
import static dev.colonnade.internal.schema.ColumnType.Simple.DATE;
import static dev.colonnade.internal.schema.ColumnType.Simple.FLOAT;
import static dev.colonnade.internal.schema.ColumnType.Simple.TINYINT;
import static dev.colonnade.internal.schema.ColumnType.Simple.VARCHAR;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.ColumnType.Decimal;
import dev.colonnade.internal.schema.ColumnType.Simple;
import dev.colonnade.internal.schema.ColumnType.Unsupported;
import dev.colonnade.internal.table.term.runtime.Parser;
import dev.colonnade.internal.table.term.runtime.Printer;
import dev.colonnade.internal.table.term.runtime.Ticks;
import java.math.RoundingMode;

/// Conversions between types.
final class Casts {
    private Casts() {}

    static Typed explicit(Operand operand, ColumnType type, boolean orNull) {
        if (operand.isNull()) {
            return Typed.absent(type);
        }
        return orNull ? tryCast(operand.site(), operand.typed(), type) : cast(operand.site(), operand.typed(), type);
    }

    static Typed cast(Site site, Typed value, ColumnType type) {
        if (value.type().equals(type)) {
            return value;
        }
        String message = value.type() == VARCHAR
                ? "%s is not a valid " + type + "." + hint(type)
                : "The " + value.type() + " %s is out of range for " + type + ".";
        Expr converted = site.require(
                attempt(site.where(value.present()), value, type),
                message + " TRY_CAST gives NULL for such values.",
                value);
        return site.settled(new Typed(type, converted, value.present()));
    }

    static Typed tryCast(Site site, Typed value, ColumnType type) {
        Checked converted = attempt(site.where(value.present()), value, type);
        return site.settled(
                new Typed(type, converted.value(), and(value.present(), not(Site.decided(converted.fails())))));
    }

    /// A sentence, after a space, on how to write a value of `type`, if that is not obvious.
    static String hint(ColumnType type) {
        return Types.isTime(type) ? " Write it like 2024-12-31 or 2024-12-31 23:59:59, or use strptime." : "";
    }

    private static Checked attempt(Site site, Typed value, ColumnType to) {
        ColumnType from = value.type();
        if (from.equals(to)) {
            return Checked.safe(value.value());
        }
        if (to == VARCHAR && !(from instanceof Unsupported)) {
            return Checked.safe(print(site, value));
        }
        if (from == VARCHAR && (to instanceof Simple || to instanceof Decimal)) {
            return parse(site, value.value(), to);
        }
        if (Types.isTime(from) && Types.isTime(to)) {
            return betweenTimes(value, to);
        }
        if (from == BOOLEAN && Types.isNumber(to)) {
            return attempt(site, new Typed(TINYINT, convert(value.value(), Type.INT), value.present()), to);
        }
        if (Types.isNumber(from) && (Types.isNumber(to) || to == BOOLEAN)) {
            return NumberCasts.attempt(site, value, to);
        }
        throw new TypeMismatchException(from + " cannot be cast to " + to + ".");
    }

    private static Expr print(Site site, Typed value) {
        Expr type = Literals.object(value.type());
        return value.value().type().isHeap()
                ? site.call(Methods.of(Printer.class, "ofObject"), type, value.value())
                : site.call(Methods.of(Printer.class, "ofBits"), type, value.bits());
    }

    private static Checked parse(Site site, Expr text, ColumnType to) {
        if (to instanceof Decimal decimal) {
            return site.attempt(Methods.of(Parser.class, "toDecimal"), text, Exprs.of(decimal.scale()))
                    .then(number -> new WideDecimals(site).fit(number, Integer.MAX_VALUE, to));
        }
        if (Types.isInteger(to)) {
            return site.attempt(Methods.of(Parser.class, "toInteger"), text)
                    .then(number -> Integers.fit(number, Range.of(BIGINT), to));
        }
        if (Types.isTime(to)) {
            return site.attempt(Methods.of(Parser.class, "toTime"), text, Literals.object(to))
                    .then(time -> Checked.safe(convert(time, Types.computedAs(to))));
        }
        return site.attempt(
                Methods.of(Parser.class, to == BOOLEAN ? "toBoolean" : to == FLOAT ? "toFloat" : "toDouble"), text);
    }

    private static Checked betweenTimes(Typed value, ColumnType to) {
        long from = unitsPerDay(value.type());
        if (to == DATE) {
            return Checked.safe(convert(with(value.value(), Op.FLOOR_DIVIDE, from), Type.INT));
        }
        if (unitsPerDay(to) == from) {
            return Checked.safe(value.value());
        }
        return unitsPerDay(to) > from
                ? Integers.scaled(value, unitsPerDay(to) / from, to)
                : Checked.safe(Integers.divide(value.value(), from / unitsPerDay(to), RoundingMode.HALF_UP));
    }

    static long unitsPerDay(ColumnType time) {
        return time == DATE ? 1 : Ticks.SECONDS_PER_DAY * Ticks.perSecond(time);
    }
}
