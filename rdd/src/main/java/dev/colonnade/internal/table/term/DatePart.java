package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.expr.Exprs.apply;
import static dev.colonnade.internal.expr.Exprs.convert;
import static dev.colonnade.internal.expr.Exprs.with;
import static dev.colonnade.internal.schema.ColumnType.Simple.BIGINT;
import static dev.colonnade.internal.schema.ColumnType.Simple.DOUBLE;
import static java.util.stream.Collectors.joining;

import dev.colonnade.internal.expr.CivilDate;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import java.util.Locale;
import java.util.stream.Stream;

/// The parts of dates and timestamps. Each is also a function.
enum DatePart implements SqlFunction {
    YEAR,
    QUARTER,
    MONTH,
    WEEK,
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    MILLISECOND,
    MICROSECOND,
    DAYOFWEEK,
    ISODOW,
    DAYOFYEAR,
    ISOYEAR,
    EPOCH;

    static final long MICROS_PER_DAY = 86_400_000_000L;

    /// @throws IllegalArgumentException if there is none
    static DatePart named(String name) {
        String upper = name.toUpperCase(Locale.ROOT);
        String full = upper.equals("DOW") ? "DAYOFWEEK" : upper.equals("DOY") ? "DAYOFYEAR" : upper;
        return Stream.of(values())
                .filter(part -> full.equals(part.name()) || full.equals(part.name() + "S"))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the parts are "
                        + Stream.of(values()).map(DatePart::sqlName).collect(joining(", "))));
    }

    /// Likewise, for a part that is a length of time.
    static DatePart unit(String name) {
        DatePart part = named(name);
        if (part.months() == 0 && part.micros() == 0) {
            throw new IllegalArgumentException("the units go from year to microsecond");
        }
        return part;
    }

    /// Its length, if that is whole months, or else 0.
    int months() {
        return switch (this) {
            case YEAR -> 12;
            case QUARTER -> 3;
            case MONTH -> 1;
            default -> 0;
        };
    }

    /// Its length, if that is always the same, or else 0.
    long micros() {
        return switch (this) {
            case WEEK -> 7 * MICROS_PER_DAY;
            case DAY -> MICROS_PER_DAY;
            case HOUR -> 3_600_000_000L;
            case MINUTE -> 60_000_000;
            case SECOND -> 1_000_000;
            case MILLISECOND -> 1_000;
            case MICROSECOND -> 1;
            default -> 0;
        };
    }

    @Override
    public String parameters() {
        return "date or timestamp";
    }

    @Override
    public Typed bind(Arguments arguments) {
        return of(arguments, 0);
    }

    Typed of(Arguments arguments, int index) {
        SplitTime time = SplitTime.of(arguments, index);
        Expr part = of(time);
        return this == EPOCH ? arguments.result(DOUBLE, part) : arguments.result(BIGINT, convert(part, Type.LONG));
    }

    private Expr of(SplitTime time) {
        return switch (this) {
            case YEAR -> time.date().year();
            case QUARTER -> with(with(time.date().month(), Op.ADD, 2), Op.DIVIDE, 3);
            case MONTH -> time.date().month();
            case DAY -> time.date().day();
            case WEEK -> with(with(dayOfYear(thursday(time.days())), Op.ADD, 6), Op.DIVIDE, 7);
            case ISOYEAR -> CivilDate.of(thursday(time.days())).year();
            case HOUR -> with(time.microsOfDay(), Op.DIVIDE, micros());
            case MINUTE -> with(with(time.microsOfDay(), Op.DIVIDE, micros()), Op.REMAINDER, 60);
            case SECOND, MILLISECOND, MICROSECOND ->
                with(with(time.microsOfDay(), Op.REMAINDER, MINUTE.micros()), Op.DIVIDE, micros());
            case DAYOFWEEK -> CivilDate.weekday(with(time.days(), Op.ADD, 1));
            case ISODOW -> with(CivilDate.weekday(time.days()), Op.ADD, 1);
            case DAYOFYEAR -> dayOfYear(time.days());
            case EPOCH -> time.seconds();
        };
    }

    static Expr monday(Expr days) {
        return apply(Op.SUBTRACT, days, convert(CivilDate.weekday(days), Type.LONG));
    }

    /// A week belongs to the year of its Thursday.
    private static Expr thursday(Expr days) {
        return with(monday(days), Op.ADD, 3);
    }

    private static Expr dayOfYear(Expr days) {
        return apply(Op.SUBTRACT, days, new CivilDate(CivilDate.of(days).year(), Exprs.of(1), Exprs.of(0)).epochDay());
    }
}
