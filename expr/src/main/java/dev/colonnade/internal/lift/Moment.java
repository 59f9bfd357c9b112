package dev.colonnade.internal.lift;

import static dev.colonnade.internal.expr.Exprs.with;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.lift.Symbol.Scalar;
import dev.colonnade.internal.lift.Symbol.Sign;
import dev.colonnade.internal.lift.Symbol.Struct;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/// A `LocalDate`, `Instant` or `LocalDateTime`, whichever of [Shape]'s forms it came in. A `Duration`, which has no
/// columns, is held in the same way as a wide `Instant` until it has to be stored.
///
/// @param count a `long`: the epoch day of a date, and otherwise the epoch second
/// @param nano an `int`: the nanosecond of that second
record Moment(Class<?> javaClass, Expr count, Expr nano) {
    static final long NANOS_PER_SECOND = 1_000_000_000;
    static final long SECONDS_PER_DAY = 86_400;

    static boolean isTemporal(Class<?> type) {
        return type == LocalDate.class
                || type == Instant.class
                || type == LocalDateTime.class
                || type == Duration.class;
    }

    static Moment date(Expr epochDay) {
        return new Moment(LocalDate.class, epochDay, Exprs.of(0));
    }

    static Moment of(Symbol symbol) {
        Class<?> type = symbol.javaClass();
        if (symbol instanceof Struct wide) {
            Expr count = ((Scalar) wide.fields().getFirst()).expr();
            return type == LocalDate.class
                    ? date(count)
                    : new Moment(type, count, ((Scalar) wide.fields().getLast()).expr());
        }
        var scalar = (Scalar) symbol;
        return type == LocalDate.class
                ? date(Exprs.convert(scalar.expr(), Type.LONG))
                : ofTicks(type, scalar.expr(), ticksPerSecond(scalar.type()));
    }

    /// @param ticks since the epoch, each a whole number of nanoseconds
    static Moment ofTicks(Class<?> type, Expr ticks, long perSecond) {
        Expr fraction = Exprs.convert(with(ticks, Op.FLOOR_MODULO, perSecond), Type.INT);
        return new Moment(
                type,
                with(ticks, Op.FLOOR_DIVIDE, perSecond),
                with(fraction, Op.MULTIPLY, NANOS_PER_SECOND / perSecond));
    }

    private static long ticksPerSecond(DataType type) {
        return type == DataType.TIMESTAMP ? 1_000_000 : NANOS_PER_SECOND;
    }

    /// A known date or time, in the scalar form if that holds it.
    static Symbol parameter(Object value) {
        if (value instanceof LocalDate date) {
            long day = date.toEpochDay();
            return day == (int) day
                    ? new Scalar(DataType.DATE, LocalDate.class, Exprs.parameter(Type.INT, day))
                    : date(Exprs.parameter(Type.LONG, day)).wide();
        }
        if (value instanceof Duration duration) {
            return new Moment(
                            Duration.class,
                            Exprs.parameter(Type.LONG, duration.getSeconds()),
                            Exprs.parameter(Type.INT, duration.getNano()))
                    .wide();
        }
        Instant instant = value instanceof LocalDateTime time ? time.toInstant(ZoneOffset.UTC) : (Instant) value;
        var moment = new Moment(
                value.getClass(),
                Exprs.parameter(Type.LONG, instant.getEpochSecond()),
                Exprs.parameter(Type.INT, instant.getNano()));
        return moment.knownAs(DataType.TIMESTAMP).orElseGet(moment::wide);
    }

    /// This time in a scalar form, if it is known and the form holds it.
    private Optional<Symbol> knownAs(DataType type) {
        long perSecond = ticksPerSecond(type);
        long tick = NANOS_PER_SECOND / perSecond;
        if (!count.isKnown()
                || !nano.isKnown()
                || nano.bits() % tick != 0
                || Math.abs(count.bits()) >= Long.MAX_VALUE / perSecond) {
            return Optional.empty();
        }
        return Optional.of(
                new Scalar(type, javaClass, Exprs.parameter(Type.LONG, count.bits() * perSecond + nano.bits() / tick)));
    }

    /// How two values of one class compare. It takes one comparison if they share a form, or one is known and fits the
    /// other's.
    static Sign compare(Symbol a, Symbol b) {
        Symbol left = inFormOf(a, b);
        Symbol right = inFormOf(b, left);
        if (left instanceof Scalar x && right instanceof Scalar y && x.type() == y.type()) {
            return Comparisons.sign(x.expr(), y.expr());
        }
        Moment x = of(left);
        Moment y = of(right);
        Sign coarse = Comparisons.sign(x.count, y.count);
        if (x.isDate()) {
            return coarse;
        }
        Sign fine = Comparisons.sign(x.nano, y.nano);
        return new Sign(
                Exprs.or(coarse.negative(), Exprs.and(coarse.zero(), fine.negative())),
                Exprs.or(coarse.negative(), Exprs.and(coarse.zero(), fine.notPositive())),
                Exprs.and(coarse.zero(), fine.zero()));
    }

    private static Symbol inFormOf(Symbol value, Symbol model) {
        return value.javaClass() != LocalDate.class
                        && model instanceof Scalar scalar
                        && HeapObjects.areKnown(List.of(value))
                ? of(value).knownAs(scalar.type()).orElse(value)
                : value;
    }

    boolean isDate() {
        return javaClass == LocalDate.class;
    }

    Expr epochDay() {
        return isDate() ? count : with(count, Op.FLOOR_DIVIDE, SECONDS_PER_DAY);
    }

    Expr secondOfDay() {
        return Exprs.convert(with(count, Op.FLOOR_MODULO, SECONDS_PER_DAY), Type.INT);
    }

    /// This time plus or minus the seconds and nanoseconds of `distance`. The seconds may wrap around.
    Moment moved(Op op, Moment distance) {
        Expr nanos = Exprs.apply(op, nano, distance.nano);
        Expr carry = Exprs.convert(with(nanos, Op.FLOOR_DIVIDE, NANOS_PER_SECOND), Type.LONG);
        return new Moment(
                javaClass,
                Exprs.apply(Op.ADD, Exprs.apply(op, count, distance.count), carry),
                with(nanos, Op.FLOOR_MODULO, NANOS_PER_SECOND));
    }

    Struct wide() {
        Symbol whole = new Scalar(DataType.LONG, Long.class, count);
        return new Struct(
                javaClass,
                isDate() ? List.of(whole) : List.of(whole, new Scalar(DataType.INT, Integer.class, nano)),
                Exprs.TRUE);
    }

    /// An expression whose value is the object itself.
    Expr object(Execution run) {
        if (isDate()) {
            return HeapCalls.node(run, PureMethods.find(javaClass, "ofEpochDay", long.class), List.of(count));
        }
        String factory = javaClass == Duration.class ? "ofSeconds" : "ofEpochSecond";
        return javaClass != LocalDateTime.class
                ? HeapCalls.node(
                        run,
                        PureMethods.find(javaClass, factory, long.class, long.class),
                        List.of(count, Exprs.convert(nano, Type.LONG)))
                : HeapCalls.node(
                        run,
                        PureMethods.find(javaClass, factory, long.class, int.class, ZoneOffset.class),
                        List.of(count, nano, utc()));
    }

    /// Undoes [#object].
    static Moment read(Execution run, Expr object, Class<?> type) {
        if (type == LocalDate.class) {
            return date(HeapObjects.get(run, object, type, "toEpochDay"));
        }
        Expr second = type != LocalDateTime.class
                ? HeapObjects.get(run, object, type, type == Duration.class ? "getSeconds" : "getEpochSecond")
                : HeapCalls.node(
                        run, PureMethods.find(type, "toEpochSecond", ZoneOffset.class), List.of(object, utc()));
        return new Moment(type, second, HeapObjects.get(run, object, type, "getNano"));
    }

    private static Expr utc() {
        return Exprs.objectParameter(Type.OBJECT, ZoneOffset.UTC);
    }
}
