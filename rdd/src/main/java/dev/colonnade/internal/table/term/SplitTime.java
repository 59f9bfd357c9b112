package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.expr.Exprs.apply;
import static dev.colonnade.internal.expr.Exprs.convert;
import static dev.colonnade.internal.expr.Exprs.with;
import static dev.colonnade.internal.schema.ColumnType.Simple.BIGINT;
import static dev.colonnade.internal.schema.ColumnType.Simple.DATE;
import static dev.colonnade.internal.schema.ColumnType.Simple.TIMESTAMP;

import dev.colonnade.internal.expr.CivilDate;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.table.term.runtime.Ticks;

/// A date or timestamp as two `long`s.
///
/// @param days since the epoch
record SplitTime(Expr days, Expr microsOfDay) {
    static SplitTime of(Arguments arguments, int index) {
        Typed time = arguments.time(index);
        if (time.type() == DATE) {
            return new SplitTime(convert(time.value(), Type.LONG), Exprs.of(0L));
        }
        Expr micros = Casts.cast(arguments.site(), time, TIMESTAMP).value();
        return new SplitTime(
                with(micros, Op.FLOOR_DIVIDE, DatePart.MICROS_PER_DAY),
                with(micros, Op.FLOOR_MODULO, DatePart.MICROS_PER_DAY));
    }

    CivilDate date() {
        return CivilDate.of(days);
    }

    /// The months since the year 0 began.
    Expr months() {
        CivilDate date = date();
        return convert(
                apply(Op.ADD, with(date.year(), Op.MULTIPLY, 12), with(date.month(), Op.SUBTRACT, 1)), Type.LONG);
    }

    /// The first day of one of those.
    static Expr startOfMonth(Expr months) {
        Expr year = convert(with(months, Op.FLOOR_DIVIDE, 12), Type.INT);
        Expr month = with(convert(with(months, Op.FLOOR_MODULO, 12), Type.INT), Op.ADD, 1);
        return new CivilDate(year, month, Exprs.of(1)).epochDay();
    }

    /// How many of a unit that divides a day have passed since the epoch.
    Checked count(DatePart unit) {
        Typed today = Typed.bigint(with(microsOfDay, Op.DIVIDE, unit.micros()));
        return Integers.scaled(Typed.bigint(days), DatePart.MICROS_PER_DAY / unit.micros(), BIGINT)
                .then(before -> Integers.compute(Op.ADD, Typed.bigint(before), today, BIGINT));
    }

    Expr seconds() {
        return microsOfDay.isConstant(0)
                ? convert(with(days, Op.MULTIPLY, Ticks.SECONDS_PER_DAY), Type.DOUBLE)
                : apply(Op.DIVIDE, convert(count(DatePart.MICROSECOND).value(), Type.DOUBLE), Exprs.of(1e6));
    }
}
