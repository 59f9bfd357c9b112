package dev.colonnade.internal.lift;

import static dev.colonnade.internal.expr.Exprs.with;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.expr.CivilDate;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.lift.Symbol.Primitive;
import dev.colonnade.internal.lift.Symbol.Scalar;
import dev.colonnade.internal.lift.Symbol.Sign;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The common methods of `java.time`, as integer arithmetic. The rest become calls.
final class Times {
    private static final Set<String> COMPARISONS = Set.of("isBefore", "isAfter", "isEqual", "compareTo");

    private Times() {}

    /// @param subject the receiver's class, or a static method's
    static @Nullable Symbol intrinsic(Execution run, Class<?> subject, Method method, List<Symbol> arguments) {
        String name = method.getName();
        if (subject == ChronoUnit.class && name.equals("between")) {
            return new TimeArithmetic(run, method, arguments)
                    .between(arguments.get(1), arguments.get(2), arguments.get(0));
        }
        if (!Moment.isTemporal(subject)) {
            return null;
        }
        var arithmetic = new TimeArithmetic(run, method, arguments);
        if (Modifier.isStatic(method.getModifiers())) {
            return name.equals("between") ? elapsed(run, arguments.get(0), arguments.get(1)) : arithmetic.fromEpoch();
        }
        if (subject != Duration.class && (name.startsWith("plus") || name.startsWith("minus"))) {
            return arithmetic.shift();
        }
        if (name.equals("until") && arguments.size() == 3) {
            return arithmetic.between(arguments.get(0), arguments.get(1), arguments.get(2));
        }
        if (name.equals("toMillis")) {
            return arithmetic.toMillis();
        }
        if (name.equals("toEpochMilli")) {
            return arithmetic.toEpochMilli();
        }
        if (arguments.size() == 1) {
            return property(name, arguments.getFirst());
        }
        return COMPARISONS.contains(name) && arguments.get(1).javaClass() == subject
                ? comparison(run, method, arguments.get(0), arguments.get(1))
                : null;
    }

    /// `Duration.between`, which is never out of range.
    private static @Nullable Symbol elapsed(Execution run, Symbol from, Symbol to) {
        if (from.javaClass() != to.javaClass()
                || (from.javaClass() != Instant.class && from.javaClass() != LocalDateTime.class)) {
            return null;
        }
        Moment start = Moment.of(run.dereference(from, () -> "measure from a time"));
        Moment distance =
                Moment.of(run.dereference(to, () -> "measure to a time")).moved(Op.SUBTRACT, start);
        return new Moment(Duration.class, distance.count(), distance.nano()).wide();
    }

    private static Symbol comparison(Execution run, Method method, Symbol a, Symbol b) {
        Symbol other =
                run.dereference(b, () -> "compare with a " + b.javaClass().getSimpleName());
        Sign sign = Moment.compare(a, other);
        return switch (method.getName()) {
            case "isBefore" -> new Primitive(sign.negative());
            case "isAfter" -> new Primitive(Exprs.not(sign.notPositive()));
            case "isEqual" -> new Primitive(sign.zero());
            default -> new Primitive(difference(Moment.of(a), Moment.of(other)), sign);
        };
    }

    /// The number that `compareTo` gives.
    private static Expr difference(Moment a, Moment b) {
        Expr sameSecond = Exprs.apply(Op.EQUAL, a.count(), b.count());
        Expr bySecond = Comparisons.threeWay(a.count(), b.count()).expr();
        if (a.javaClass() == Instant.class || a.javaClass() == Duration.class) {
            return Exprs.select(sameSecond, Exprs.apply(Op.SUBTRACT, a.nano(), b.nano()), bySecond);
        }
        Expr byTime = Exprs.select(
                sameSecond, Comparisons.threeWay(a.nano(), b.nano()).expr(), bySecond);
        Expr byDate = CivilDate.of(a.epochDay()).minus(CivilDate.of(b.epochDay()));
        return a.isDate() ? byDate : Exprs.select(with(byDate, Op.EQUAL, 0), byTime, byDate);
    }

    private static @Nullable Symbol property(String name, Symbol receiver) {
        Moment moment = Moment.of(receiver);
        return switch (name) {
            case "toEpochDay", "getEpochSecond", "getSeconds", "toSeconds" -> new Primitive(moment.count());
            case "toMinutes" -> new Primitive(with(moment.count(), Op.DIVIDE, 60));
            case "toHours" -> new Primitive(with(moment.count(), Op.DIVIDE, 3600));
            case "toDays" -> new Primitive(with(moment.count(), Op.DIVIDE, Moment.SECONDS_PER_DAY));
            case "isNegative" -> new Primitive(with(moment.count(), Op.LESS, 0));
            case "getNano" -> new Primitive(moment.nano());
            case "getYear" -> new Primitive(CivilDate.of(moment.epochDay()).year());
            case "getMonthValue" ->
                new Primitive(CivilDate.of(moment.epochDay()).month());
            case "getDayOfMonth" ->
                new Primitive(CivilDate.of(moment.epochDay()).day());
            case "getMonth" ->
                new Scalar(
                        DataType.INT,
                        Month.class,
                        with(CivilDate.of(moment.epochDay()).month(), Op.SUBTRACT, 1));
            case "getDayOfWeek" -> new Scalar(DataType.INT, DayOfWeek.class, CivilDate.weekday(moment.epochDay()));
            case "getHour" -> new Primitive(with(moment.secondOfDay(), Op.DIVIDE, 3600));
            case "getMinute" -> new Primitive(with(with(moment.secondOfDay(), Op.DIVIDE, 60), Op.REMAINDER, 60));
            case "getSecond" -> new Primitive(with(moment.secondOfDay(), Op.REMAINDER, 60));
            case "toLocalDate" ->
                receiver instanceof Scalar
                        ? new Scalar(DataType.DATE, LocalDate.class, Exprs.convert(moment.epochDay(), Type.INT))
                        : Moment.date(moment.epochDay()).wide();
            case "atStartOfDay" ->
                new Moment(LocalDateTime.class, with(moment.count(), Op.MULTIPLY, Moment.SECONDS_PER_DAY), Exprs.of(0))
                        .wide();
            default -> null;
        };
    }
}
