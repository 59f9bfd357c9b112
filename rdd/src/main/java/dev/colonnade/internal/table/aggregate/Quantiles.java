package dev.colonnade.internal.table.aggregate;

import static dev.colonnade.internal.expr.Exprs.apply;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Guard;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.table.term.Typed;
import dev.colonnade.internal.table.term.Types;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/// The exact quantiles, from the values on either side of them.
final class Quantiles {
    private static final Helper BETWEEN_WIDE = Helper.of(Quantiles.class, "betweenWide");
    private static final Helper BETWEEN_NARROW = Helper.of(Quantiles.class, "betweenNarrow");
    private static final Helper BETWEEN_TIMES = Helper.of(Quantiles.class, "betweenTimes");
    private static final long MICROS_PER_DAY = 86_400_000_000L;

    private Quantiles() {}

    static boolean canInterpolate(ColumnType type) {
        return Types.isNumber(type) || Types.isTime(type);
    }

    static Recipe discrete(Argument argument, BigDecimal fraction, boolean nullable) {
        var rank = new State.Rank(argument.sortable(), fraction, false);
        return new Recipe(argument.type(), nullable, List.of(rank), (states, _) -> {
            Typed value = Forms.ofSortable(Aggregation.fields(states.getFirst()).getFirst(), argument.type());
            return new Recipe.Result(value.value(), value.present());
        });
    }

    static Recipe continuous(Argument argument, BigDecimal fraction, boolean nullable) {
        var rank = new State.Rank(argument.sortable(), fraction, true);
        return new Recipe(resultType(argument.type()), nullable, List.of(rank), (states, guards) -> {
            List<Value> parts = Aggregation.fields(states.getFirst());
            Typed lower = Forms.ofSortable(parts.get(0), argument.type());
            Typed upper = Forms.ofSortable(parts.get(1), argument.type());
            return new Recipe.Result(
                    between(lower, upper, ((Value.Scalar) parts.get(2)).expr(), guards), lower.present());
        });
    }

    private static ColumnType resultType(ColumnType type) {
        if (Types.isInteger(type)) {
            return ColumnType.Simple.DOUBLE;
        }
        return type == ColumnType.Simple.DATE ? ColumnType.Simple.TIMESTAMP : type;
    }

    private static Expr between(Typed lower, Typed upper, Expr weight, List<Guard> guards) {
        ColumnType type = lower.type();
        if (type instanceof ColumnType.Decimal decimal) {
            return (decimal.isWide() ? BETWEEN_WIDE : BETWEEN_NARROW)
                    .call(lower.present(), lower.value(), upper.value(), weight);
        }
        if (Types.isNumber(type)) {
            return Exprs.convert(
                    betweenDoubles(Forms.toDouble(lower), Forms.toDouble(upper), weight),
                    Types.computedAs(resultType(type)));
        }
        Expr time = BETWEEN_TIMES.call(
                lower.present(),
                Exprs.convert(lower.value(), Type.LONG),
                Exprs.convert(upper.value(), Type.LONG),
                weight,
                Exprs.of(type == ColumnType.Simple.DATE ? MICROS_PER_DAY : 1));
        guards.add(Recipe.failure(
                Exprs.and(lower.present(), Exprs.throwing(time)), "A quantile of dates does not fit in TIMESTAMP"));
        return time;
    }

    private static Expr betweenDoubles(Expr lower, Expr upper, Expr weight) {
        Expr mixed = apply(
                Op.ADD,
                apply(Op.MULTIPLY, lower, apply(Op.SUBTRACT, Exprs.of(1.0), weight)),
                apply(Op.MULTIPLY, upper, weight));
        return Exprs.select(apply(Op.EQUAL, lower, upper), lower, mixed);
    }

    /// Digits that the type has no room for are cut off.
    static BigDecimal betweenWide(BigDecimal lower, BigDecimal upper, double weight) {
        return exactly(lower, upper, weight).setScale(lower.scale(), RoundingMode.DOWN);
    }

    static long betweenNarrow(long lower, long upper, double weight) {
        return betweenWide(BigDecimal.valueOf(lower), BigDecimal.valueOf(upper), weight)
                .longValue();
    }

    /// @param unit the result's ticks in one of the operands'
    static long betweenTimes(long lower, long upper, double weight, long unit) {
        return exactly(BigDecimal.valueOf(lower), BigDecimal.valueOf(upper), weight)
                .multiply(BigDecimal.valueOf(unit))
                .setScale(0, RoundingMode.HALF_UP)
                .longValueExact();
    }

    private static BigDecimal exactly(BigDecimal lower, BigDecimal upper, double weight) {
        return lower.add(upper.subtract(lower).multiply(BigDecimal.valueOf(weight)));
    }
}
