package dev.colonnade.internal.lift;

import static dev.colonnade.internal.expr.Exprs.apply;
import static dev.colonnade.internal.expr.Exprs.convert;
import static dev.colonnade.internal.expr.Exprs.outside;
import static dev.colonnade.internal.expr.Exprs.with;
import static dev.colonnade.internal.lift.Moment.NANOS_PER_SECOND;
import static dev.colonnade.internal.lift.Moment.SECONDS_PER_DAY;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.lift.Symbol.Primitive;
import dev.colonnade.internal.lift.Symbol.Scalar;
import java.lang.reflect.Method;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One call of `java.time` that can leave the range of its result. Where it would, the real method throws.
///
/// Each operation gives null if it does not cover these arguments.
final class TimeArithmetic {
    /// No value in a scalar form leaves its class's range when it moves by this much or less.
    private static final long SAFE_SECONDS = 1L << 52;

    private final Execution run;
    private final Method method;
    private final List<Symbol> arguments;

    TimeArithmetic(Execution run, Method method, List<Symbol> arguments) {
        this.run = run;
        this.method = method;
        this.arguments = arguments;
    }

    @Nullable
    Symbol fromEpoch() {
        if (arguments.size() != 1) {
            return null;
        }
        return switch (method.getName()) {
            case "ofEpochDay", "ofEpochSecond" -> {
                var moment = new Moment(method.getDeclaringClass(), Symbols.number(arguments.getFirst()), Exprs.of(0));
                failWhere(isOutOfRange(moment));
                yield moment.wide();
            }
            case "ofEpochMilli" ->
                Moment.ofTicks(Instant.class, Symbols.number(arguments.getFirst()), 1_000)
                        .wide();
            default -> null;
        };
    }

    @Nullable
    Symbol toEpochMilli() {
        return arguments.getFirst() instanceof Scalar instant
                ? new Primitive(
                        with(instant.expr(), Op.FLOOR_DIVIDE, instant.type() == DataType.TIMESTAMP ? 1_000 : 1_000_000))
                : null;
    }

    /// `Duration.toMillis`, which for a negative duration rounds towards zero.
    Symbol toMillis() {
        Moment duration = Moment.of(arguments.getFirst());
        Expr borrows = with(duration.count(), Op.LESS, 0);
        Expr seconds = Exprs.select(borrows, with(duration.count(), Op.ADD, 1), duration.count());
        Expr nanos = Exprs.select(borrows, with(duration.nano(), Op.SUBTRACT, NANOS_PER_SECOND), duration.nano());
        Expr whole = with(seconds, Op.MULTIPLY, 1_000);
        Expr millis = apply(Op.ADD, whole, convert(with(nanos, Op.DIVIDE, 1_000_000), Type.LONG));
        Expr wrapped = Exprs.select(borrows, apply(Op.LESS, whole, millis), apply(Op.LESS, millis, whole));
        failWhere(Exprs.or(outside(seconds, Long.MIN_VALUE / 1_000, Long.MAX_VALUE / 1_000), wrapped));
        return new Primitive(millis);
    }

    /// `plusDays(n)`, `minus(n, unit)`, `plus(duration)` and their like.
    @Nullable
    Symbol shift() {
        Op op = method.getName().startsWith("plus") ? Op.ADD : Op.SUBTRACT;
        Moment start = Moment.of(arguments.getFirst());
        if (!(arguments.get(1) instanceof Primitive amount)) {
            return arguments.get(1).javaClass() == Duration.class && !start.isDate()
                    ? shiftInTwoSteps(
                            start, op, Moment.of(run.dereference(arguments.get(1), () -> "move by a Duration")))
                    : null;
        }
        String suffix = method.getName().substring(op == Op.ADD ? "plus".length() : "minus".length());
        ChronoUnit unit = arguments.size() == 3 ? knownUnit(arguments.get(2)) : named(suffix);
        return unit != null && isFixed(unit, start) ? shift(start, op, amount.number(), unit.getDuration()) : null;
    }

    private Symbol shift(Moment start, Op op, Expr amount, Duration unit) {
        if (unit.toSeconds() == 0) {
            return shift(start, op, Moment.ofTicks(Duration.class, amount, NANOS_PER_SECOND / unit.toNanos()));
        }
        long factor = start.isDate() ? unit.toDays() : unit.toSeconds();
        var end = new Moment(
                start.javaClass(), apply(op, start.count(), with(amount, Op.MULTIPLY, factor)), start.nano());
        return checked(
                end, exceeds(amount, SAFE_SECONDS / unit.toSeconds()), exceeds(amount, Long.MAX_VALUE / 2 / factor));
    }

    private Symbol shift(Moment start, Op op, Moment distance) {
        return checked(
                start.moved(op, distance),
                exceeds(distance.count(), SAFE_SECONDS),
                exceeds(distance.count(), Long.MAX_VALUE / 2));
    }

    /// A `Duration` applies its seconds before its nanoseconds, and those alone can leave the range.
    private Symbol shiftInTwoSteps(Moment start, Op op, Moment duration) {
        shift(start, op, new Moment(Duration.class, duration.count(), Exprs.of(0)));
        return shift(start, op, duration);
    }

    /// A known amount is judged now, so that the usual small one costs no guard.
    private static Expr exceeds(Expr amount, long limit) {
        Expr exceeds = outside(amount, -limit, limit);
        return exceeds.isKnown() ? Exprs.of(exceeds.bits() != 0) : exceeds;
    }

    /// @param far whether the distance is more than [#SAFE_SECONDS]
    /// @param wraps whether it is so much more that `end` may have wrapped around
    private Symbol checked(Moment end, Expr far, Expr wraps) {
        Expr atRisk = arguments.getFirst() instanceof Scalar ? far : Exprs.TRUE;
        failWhere(Exprs.or(wraps, Exprs.and(atRisk, isOutOfRange(end))));
        return end.wide();
    }

    /// The whole units from `from` to `to`, rounded towards zero.
    @Nullable
    Symbol between(Symbol from, Symbol to, Symbol unitSymbol) {
        ChronoUnit unit = knownUnit(unitSymbol);
        if (unit == null
                || unit.getDuration().toSeconds() == 0
                || !Moment.isTemporal(from.javaClass())
                || from.javaClass() != to.javaClass()
                || !isFixed(unit, Moment.of(from))) {
            return null;
        }
        Moment start = Moment.of(run.dereference(from, () -> "measure from a date or time"));
        Moment end = Moment.of(run.dereference(to, () -> "measure to a date or time"));
        Expr count = apply(Op.SUBTRACT, end.count(), start.count());
        if (start.isDate()) {
            return new Primitive(with(count, Op.DIVIDE, unit.getDuration().toDays()));
        }
        Expr shortOfNext = Exprs.and(apply(Op.LESS, Exprs.of(0L), count), apply(Op.LESS, end.nano(), start.nano()));
        Expr shortOfPrevious = Exprs.and(with(count, Op.LESS, 0), apply(Op.LESS, start.nano(), end.nano()));
        Expr seconds = Exprs.select(
                shortOfNext, with(count, Op.SUBTRACT, 1), Exprs.select(shortOfPrevious, with(count, Op.ADD, 1), count));
        return new Primitive(with(seconds, Op.DIVIDE, unit.getDuration().toSeconds()));
    }

    /// Whether the class supports the unit, and it always has the same length.
    private static boolean isFixed(ChronoUnit unit, Moment moment) {
        ChronoUnit largest = moment.javaClass() == Instant.class ? ChronoUnit.DAYS : ChronoUnit.WEEKS;
        return unit.compareTo(largest) <= 0 && (unit.isDateBased() || !moment.isDate());
    }

    private static @Nullable ChronoUnit knownUnit(Symbol unit) {
        return unit.javaClass() == ChronoUnit.class && HeapObjects.areKnown(List.of(unit))
                ? (ChronoUnit) HeapObjects.known(unit)
                : null;
    }

    private static @Nullable ChronoUnit named(String name) {
        return Stream.of(ChronoUnit.values())
                .filter(unit -> unit.toString().equals(name))
                .findFirst()
                .orElse(null);
    }

    private static Expr isOutOfRange(Moment moment) {
        if (moment.javaClass() == Instant.class) {
            return outside(moment.count(), Instant.MIN.getEpochSecond(), Instant.MAX.getEpochSecond());
        }
        long perDay = moment.isDate() ? 1 : SECONDS_PER_DAY;
        return outside(
                moment.count(), LocalDate.MIN.toEpochDay() * perDay, (LocalDate.MAX.toEpochDay() + 1) * perDay - 1);
    }

    private void failWhere(Expr fails) {
        HeapCalls.guard(run, fails, method, arguments);
    }
}
