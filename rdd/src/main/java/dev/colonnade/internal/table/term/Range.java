package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.expr.Exprs.apply;
import static dev.colonnade.internal.expr.Exprs.or;
import static dev.colonnade.internal.expr.Exprs.with;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.ColumnType.Decimal;
import java.util.function.LongBinaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// The integers that a type stores, or that an expression can give.
record Range(long min, long max) {
    /// @param type an integer, a narrow decimal, a date or a timestamp
    static Range of(ColumnType type) {
        if (type instanceof Decimal decimal) {
            long max = powerOfTen(decimal.precision()) - 1;
            return new Range(-max, max);
        }
        Range stored = ofBytes(type.shape().type().width());
        // Other systems keep the greatest time and its negation for infinities.
        return Types.isTime(type) ? new Range(1 - stored.max, stored.max - 1) : stored;
    }

    /// What a value can be, going by its type and by how it was widened.
    static Range of(Typed typed) {
        Expr value = typed.value();
        if (value.isKnown()) {
            return new Range(value.bits(), value.bits());
        }
        Expr source = value.op() == Op.CONVERT && value.operand(0).type() == Type.INT ? value.operand(0) : value;
        Range stored = ofBytes(
                (source.op() == Op.COLUMN ? source.storage() : source.type().storage()).width());
        Range declared = Types.isTime(typed.type()) ? stored : of(typed.type());
        return new Range(/* min= */ Math.max(stored.min, declared.min), /* max= */ Math.min(stored.max, declared.max));
    }

    private static Range ofBytes(int bytes) {
        long min = -1L << (Byte.SIZE * bytes - 1);
        return new Range(min, ~min);
    }

    static long powerOfTen(int exponent) {
        return Math.powExact(10L, exponent);
    }

    boolean contains(long value) {
        return min <= value && value <= max;
    }

    /// Whether a value of the range `possible` lies outside this one.
    Expr excludes(Expr value, Range possible) {
        return or(
                possible.min < min ? with(value, Op.LESS, min) : Exprs.FALSE,
                possible.max > max ? apply(Op.LESS, Exprs.constant(value.type(), max), value) : Exprs.FALSE);
    }

    /// The range of a sum, difference or product, or null if it may not fit a `long`.
    @Nullable
    Range combined(Op op, Range other) {
        LongBinaryOperator exact = switch (op) {
            case ADD -> Math::addExact;
            case SUBTRACT -> Math::subtractExact;
            default -> Math::multiplyExact;
        };
        try {
            var corners = LongStream.of(min, max)
                    .flatMap(a -> LongStream.of(other.min, other.max).map(b -> exact.applyAsLong(a, b)))
                    .summaryStatistics();
            return new Range(corners.getMin(), corners.getMax());
        } catch (ArithmeticException _) {
            return null;
        }
    }
}
