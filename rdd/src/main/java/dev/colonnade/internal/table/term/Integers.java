package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.expr.Exprs.apply;
import static dev.colonnade.internal.expr.Exprs.convert;
import static dev.colonnade.internal.expr.Exprs.or;
import static dev.colonnade.internal.expr.Exprs.with;
import static dev.colonnade.internal.schema.ColumnType.Simple.BIGINT;
import static dev.colonnade.internal.schema.ColumnType.Simple.INTEGER;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Overflow;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.ColumnType.Decimal;
import java.math.RoundingMode;

/// Arithmetic on the integers that store integers, narrow decimals and times. It checks for overflow only where the
/// operands' ranges allow it, and then with operations that vector units have.
final class Integers {
    private Integers() {}

    /// A sum, difference or product, stored as `type`.
    static Checked compute(Op op, Typed left, Typed right, ColumnType type) {
        Type width = Types.computedAs(type);
        Expr a = convert(left.value(), width);
        Expr b = convert(right.value(), width);
        Expr result = apply(op, a, b);
        Range allowed = Range.of(type);
        Range possible = Range.of(left).combined(op, Range.of(right));
        Range register = Range.of(width == Type.INT ? INTEGER : BIGINT);
        if (possible != null && register.contains(possible.min()) && register.contains(possible.max())) {
            return new Checked(result, allowed.excludes(result, possible));
        }
        if (op != Op.MULTIPLY) {
            return new Checked(result, or(Overflow.of(op, a, b, result), allowed.excludes(result, register)));
        }
        if (isPositive(a) || isPositive(b)) {
            long factor = (isPositive(b) ? b : a).bits();
            var factors = new Range(allowed.min() / factor, allowed.max() / factor);
            return new Checked(result, factors.excludes(isPositive(b) ? a : b, register));
        }
        return new Checked(
                result,
                type instanceof Decimal
                        ? exceeds(a, b, result, allowed.max())
                        : or(Overflow.of(op, a, b, result), allowed.excludes(result, register)));
    }

    private static boolean isPositive(Expr value) {
        return value.isKnown() && value.bits() > 0;
    }

    /// A product that is roughly within twice a decimal's limit has not wrapped, so it can be compared exactly.
    private static Expr exceeds(Expr a, Expr b, Expr product, long limit) {
        return or(
                apply(Op.LESS, Exprs.of(2.0 * limit), apply(Op.ABS, Overflow.roughProduct(a, b))),
                apply(Op.LESS, Exprs.of(limit), apply(Op.ABS, product)));
    }

    /// `value` times a constant, stored as `type`.
    static Checked scaled(Typed value, long factor, ColumnType type) {
        return factor == 1
                ? fit(value.value(), Range.of(value), type)
                : compute(Op.MULTIPLY, value, Typed.bigint(Exprs.of(factor)), type);
    }

    static Checked fit(Expr value, Range possible, ColumnType type) {
        return new Checked(
                convert(value, Types.computedAs(type)), Range.of(type).excludes(value, possible));
    }

    /// A `long` divided by a positive constant.
    ///
    /// @param mode `HALF_UP`, `FLOOR`, `CEILING` or `DOWN`
    static Expr divide(Expr value, long divisor, RoundingMode mode) {
        Expr quotient = with(value, Op.DIVIDE, divisor);
        Expr rest = apply(Op.SUBTRACT, value, with(quotient, Op.MULTIPLY, divisor));
        long half = (divisor - 1) / 2;
        Expr up = switch (mode) {
            case HALF_UP -> apply(Op.LESS, Exprs.of(half), rest);
            case CEILING -> apply(Op.LESS, Exprs.of(0L), rest);
            default -> Exprs.FALSE;
        };
        Expr down = switch (mode) {
            case HALF_UP -> with(rest, Op.LESS, -half);
            case FLOOR -> with(rest, Op.LESS, 0);
            default -> Exprs.FALSE;
        };
        return apply(Op.ADD, quotient, apply(Op.SUBTRACT, convert(up, Type.LONG), convert(down, Type.LONG)));
    }
}
