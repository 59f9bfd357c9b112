package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.expr.Exprs.apply;
import static dev.colonnade.internal.expr.Exprs.convert;
import static dev.colonnade.internal.expr.Exprs.or;
import static dev.colonnade.internal.expr.Exprs.outside;
import static dev.colonnade.internal.expr.Exprs.with;
import static dev.colonnade.internal.schema.ColumnType.Simple.BIGINT;
import static dev.colonnade.internal.schema.ColumnType.Simple.DATE;
import static dev.colonnade.internal.schema.ColumnType.Simple.DOUBLE;
import static dev.colonnade.internal.schema.ColumnType.Simple.TIMESTAMP;
import static dev.colonnade.internal.schema.ColumnType.Simple.TIMESTAMPTZ;
import static dev.colonnade.internal.schema.ColumnType.Simple.VARCHAR;

import dev.colonnade.internal.expr.CivilDate;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.table.term.runtime.TimeFormat;

/// The functions of dates and timestamps that are not a [DatePart].
enum TimeFunction implements SqlFunction {
    DATE_PART("part, date or timestamp"),
    DATE_TRUNC("unit, date or timestamp"),
    DATE_DIFF("unit, date or timestamp, date or timestamp"),
    DATE_ADD("date or timestamp, integer, unit"),
    MAKE_DATE("integer, integer, integer"),
    LAST_DAY("date or timestamp"),
    DAYNAME("date or timestamp"),
    MONTHNAME("date or timestamp"),
    TO_TIMESTAMP("number of seconds"),
    STRFTIME("date or timestamp, format"),
    STRPTIME("text, format");

    /// Beyond every date, but small enough that calendar arithmetic cannot wrap.
    private static final long FAR_YEARS = 10_000_000;

    private final String parameters;

    TimeFunction(String parameters) {
        this.parameters = parameters;
    }

    @Override
    public String parameters() {
        return parameters;
    }

    @Override
    public Typed bind(Arguments arguments) {
        return switch (this) {
            case DATE_PART -> arguments.compiled(0, DatePart::named).of(arguments, 1);
            case DATE_TRUNC ->
                timestamp(arguments, 1, truncate(arguments.compiled(0, DatePart::unit), SplitTime.of(arguments, 1)));
            case DATE_DIFF ->
                arguments.resultInRange(
                        BIGINT,
                        difference(
                                arguments.compiled(0, DatePart::unit),
                                SplitTime.of(arguments, 1),
                                SplitTime.of(arguments, 2)));
            case DATE_ADD ->
                timestamp(
                        arguments,
                        0,
                        add(
                                SplitTime.of(arguments, 0),
                                arguments.as(1, BIGINT),
                                arguments.compiled(2, DatePart::unit)));
            case MAKE_DATE ->
                arguments.result(
                        DATE, date(arguments.integer(0), arguments.integer(1), arguments.integer(2)), "is not a date");
            case LAST_DAY -> arguments.resultInRange(DATE, lastDay(SplitTime.of(arguments, 0)));
            case DAYNAME -> print(arguments, 0, new TimeFormat("%A", false));
            case MONTHNAME -> print(arguments, 0, new TimeFormat("%B", false));
            case TO_TIMESTAMP -> fromSeconds(arguments);
            case STRFTIME -> {
                int time = Types.isTime(arguments.get(1).type()) ? 1 : 0;
                yield print(arguments, time, arguments.compiled(1 - time, text -> new TimeFormat(text, false)));
            }
            case STRPTIME -> parse(arguments);
        };
    }

    /// The result has a time zone if the argument at `index` has.
    private static Typed timestamp(Arguments arguments, int index, Checked micros) {
        return arguments.resultInRange(
                Types.timestamp(Types.isZoned(arguments.get(index).type()), false), micros);
    }

    private static Checked truncate(DatePart unit, SplitTime time) {
        Expr midnight = Exprs.of(0L);
        SplitTime start = switch (unit) {
            case YEAR, QUARTER, MONTH ->
                new SplitTime(SplitTime.startOfMonth(floor(time.months(), unit.months())), midnight);
            case WEEK -> new SplitTime(DatePart.monday(time.days()), midnight);
            default -> new SplitTime(time.days(), floor(time.microsOfDay(), unit.micros()));
        };
        return start.count(DatePart.MICROSECOND);
    }

    private static Expr floor(Expr value, long multiple) {
        return with(with(value, Op.FLOOR_DIVIDE, multiple), Op.MULTIPLY, multiple);
    }

    /// The boundaries that lie between the two, but for weeks the whole ones.
    private static Checked difference(DatePart unit, SplitTime from, SplitTime to) {
        return switch (unit) {
            case YEAR, QUARTER, MONTH ->
                Checked.safe(apply(
                        Op.SUBTRACT,
                        with(to.months(), Op.FLOOR_DIVIDE, unit.months()),
                        with(from.months(), Op.FLOOR_DIVIDE, unit.months())));
            case WEEK, DAY ->
                Checked.safe(
                        with(apply(Op.SUBTRACT, to.days(), from.days()), Op.DIVIDE, unit == DatePart.WEEK ? 7 : 1));
            default ->
                to.count(unit)
                        .then(end -> from.count(unit)
                                .then(start ->
                                        Integers.compute(Op.SUBTRACT, Typed.bigint(end), Typed.bigint(start), BIGINT)));
        };
    }

    /// Moving by months stops at the end of a month that is too short.
    private static Checked add(SplitTime time, Typed amount, DatePart unit) {
        if (unit.months() == 0) {
            return time.count(DatePart.MICROSECOND)
                    .then(start -> Integers.scaled(amount, unit.micros(), BIGINT)
                            .then(distance ->
                                    Integers.compute(Op.ADD, Typed.bigint(start), Typed.bigint(distance), TIMESTAMP)));
        }
        Expr months = apply(Op.ADD, time.months(), with(amount.value(), Op.MULTIPLY, unit.months()));
        Expr sameDay = apply(
                Op.ADD, SplitTime.startOfMonth(months), convert(time.date().day(), Type.LONG));
        Expr days = with(apply(Op.MIN, sameDay, SplitTime.startOfMonth(with(months, Op.ADD, 1))), Op.SUBTRACT, 1);
        return new SplitTime(days, time.microsOfDay())
                .count(DatePart.MICROSECOND)
                .orFailing(outside(amount.value(), -FAR_YEARS, FAR_YEARS));
    }

    private static Checked date(Expr year, Expr month, Expr day) {
        var date = new CivilDate(convert(year, Type.INT), convert(month, Type.INT), convert(day, Type.INT));
        Expr days = date.epochDay();
        Expr nextMonth = new CivilDate(date.year(), with(date.month(), Op.ADD, 1), Exprs.of(1)).epochDay();
        return Integers.fit(days, Range.of(BIGINT), DATE)
                .orFailing(or(outside(year, -FAR_YEARS, FAR_YEARS), or(outside(month, 1, 12), outside(day, 1, 31))))
                .orFailing(apply(Op.LESS_OR_EQUAL, nextMonth, days));
    }

    private static Checked lastDay(SplitTime time) {
        Expr nextMonth = SplitTime.startOfMonth(with(time.months(), Op.ADD, 1));
        return Integers.fit(with(nextMonth, Op.SUBTRACT, 1), Range.of(BIGINT), DATE);
    }

    private static Typed fromSeconds(Arguments arguments) {
        var micros = new Typed(DOUBLE, apply(Op.MULTIPLY, arguments.real(0), Exprs.of(1e6)), arguments.present());
        return arguments.resultInRange(TIMESTAMPTZ, NumberCasts.attempt(arguments.strict(), micros, BIGINT));
    }

    /// @param index of the time
    private static Typed print(Arguments arguments, int index, TimeFormat format) {
        Typed time = arguments.time(index);
        return arguments.calling(
                VARCHAR,
                Methods.of(TimeFormat.class, "print"),
                Literals.object(format),
                Literals.object(time.type()),
                time.bits());
    }

    private static Typed parse(Arguments arguments) {
        TimeFormat format = arguments.compiled(1, text -> new TimeFormat(text, true));
        return arguments.result(
                Types.timestamp(format.hasZone(), false),
                arguments
                        .strict()
                        .attempt(Methods.of(TimeFormat.class, "parse"), Literals.object(format), arguments.text(0)),
                "is given text that does not fit the format");
    }
}
