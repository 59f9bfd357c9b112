package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.expr.Exprs.and;
import static dev.colonnade.internal.expr.Exprs.apply;
import static dev.colonnade.internal.expr.Exprs.convert;
import static dev.colonnade.internal.expr.Exprs.not;
import static dev.colonnade.internal.expr.Exprs.or;
import static dev.colonnade.internal.expr.Exprs.select;
import static dev.colonnade.internal.expr.Exprs.with;
import static dev.colonnade.internal.schema.ColumnType.Simple.BIGINT;
import static dev.colonnade.internal.schema.ColumnType.Simple.BOOLEAN;
import static dev.colonnade.internal.schema.ColumnType.Simple.DOUBLE;
import static dev.colonnade.internal.schema.ColumnType.Simple.FLOAT;
import static dev.colonnade.internal.schema.ColumnType.Simple.TINYINT;

import dev.colonnade.internal.expr.Bits;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.MathFunction;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.ColumnType.Decimal;
import java.math.RoundingMode;

/// The functions of numbers that are not a [RealFunction].
enum NumberFunction implements SqlFunction {
    ABS,
    SIGN,
    ROUND,
    TRUNC,
    FLOOR,
    CEIL,
    SQRT,
    LN,
    LOG,
    LOG2,
    POW,
    COT,
    DEGREES,
    RADIANS,
    PI,
    ISNAN,
    ISINF,
    ISFINITE;

    @Override
    public String parameters() {
        return switch (this) {
            case PI -> "";
            case ROUND, TRUNC -> "number[, integer]";
            case LOG -> "number[, number]";
            case POW -> "number, number";
            default -> "number";
        };
    }

    @Override
    public Typed bind(Arguments arguments) {
        return switch (this) {
            case ABS -> Operator.onMagnitude(Op.ABS, arguments);
            case SIGN -> arguments.result(TINYINT, sign(arguments));
            case ROUND -> round(arguments, RoundingMode.HALF_UP);
            case TRUNC -> round(arguments, RoundingMode.DOWN);
            case FLOOR -> round(arguments, RoundingMode.FLOOR);
            case CEIL -> round(arguments, RoundingMode.CEILING);
            case PI -> Literals.typed(Math.PI);
            default -> {
                Expr value = ofReal(arguments.real(0), arguments);
                yield arguments.result(value.type() == Type.BOOLEAN ? BOOLEAN : DOUBLE, value);
            }
        };
    }

    private Expr ofReal(Expr x, Arguments arguments) {
        return switch (this) {
            case SQRT -> apply(Op.SQRT, x);
            case LN -> Exprs.math(MathFunction.LOG, x);
            case LOG -> {
                Expr first = Exprs.math(MathFunction.LOG10, x);
                yield arguments.size() == 1
                        ? first
                        : apply(Op.DIVIDE, Exprs.math(MathFunction.LOG10, arguments.real(1)), first);
            }
            case LOG2 -> log2(x);
            case POW -> pow(x, arguments.real(1));
            case COT -> apply(Op.DIVIDE, Exprs.of(1.0), Exprs.math(MathFunction.TAN, x));
            case DEGREES -> apply(Op.MULTIPLY, x, Exprs.of(180 / Math.PI));
            case RADIANS -> apply(Op.MULTIPLY, x, Exprs.of(Math.PI / 180));
            case ISNAN -> Reals.isNan(x);
            case ISINF -> not(or(Reals.isFinite(x), Reals.isNan(x)));
            default -> Reals.isFinite(x);
        };
    }

    /// Exact for powers of two, which the quotient alone is not.
    private static Expr log2(Expr x) {
        Expr quotient = apply(Op.DIVIDE, Exprs.math(MathFunction.LOG, x), Exprs.of(Math.log(2)));
        Expr fraction = with(Exprs.reinterpret(x, Type.LONG), Op.AND, (1L << (Double.PRECISION - 1)) - 1);
        return select(with(fraction, Op.EQUAL, 0), Exprs.math(MathFunction.RINT, quotient), quotient);
    }

    /// Java gives NaN for 1 to the power of NaN and for ±1 to an infinite one, where C gives 1.
    private static Expr pow(Expr x, Expr y) {
        if (y.isKnown() && y.bits() == Bits.of(2.0)) {
            return apply(Op.MULTIPLY, x, x);
        }
        Expr isOne = apply(Op.EQUAL, select(Reals.isNan(y), x, apply(Op.ABS, x)), Exprs.of(1.0));
        return select(
                and(Site.decided(not(Reals.isFinite(y))), isOne), Exprs.of(1.0), Exprs.math(MathFunction.POW, x, y));
    }

    private static Expr sign(Arguments arguments) {
        Expr value = arguments.number(0).value();
        if (value.type().isHeap()) {
            return new WideDecimals(arguments.strict()).call("signum", value);
        }
        Expr zero = Exprs.zero(value.type());
        return apply(
                Op.SUBTRACT,
                convert(apply(Op.LESS, zero, value), Type.INT),
                convert(apply(Op.LESS, value, zero), Type.INT));
    }

    private Typed round(Arguments arguments, RoundingMode mode) {
        Typed number = arguments.number(0);
        ColumnType type = number.type();
        if (Types.isReal(type) || (Types.isInteger(type) && (this == FLOOR || this == CEIL))) {
            ColumnType real = type == FLOAT ? FLOAT : DOUBLE;
            Expr value = arguments.size() == 1
                    ? Reals.round(arguments.real(0), mode)
                    : roundReal(arguments.real(0), arguments.real(1), mode);
            return arguments.result(real, convert(value, Types.computedAs(real)));
        }
        int most = Decimal.MAX_PRECISION + 1;
        int digits = arguments.size() == 1
                ? 0
                : Math.clamp(arguments.known(1, BIGINT).bits(), -most, Types.scale(type));
        ColumnType result = type instanceof Decimal decimal ? roundedType(decimal, digits) : type;
        return arguments.resultInRange(result, NumberCasts.rounded(arguments.strict(), number, digits, mode, result));
    }

    /// A carry takes the place of a digit after the point, or else needs one more.
    private Decimal roundedType(Decimal type, int digits) {
        int carry = this == ROUND && digits < 0 && type.scale() == 0 ? 1 : 0;
        return new Decimal(Math.min(type.precision() + carry, Decimal.MAX_PRECISION), Math.max(digits, 0));
    }

    private static Expr roundReal(Expr x, Expr digits, RoundingMode mode) {
        Expr unit = Exprs.math(MathFunction.POW, Exprs.of(10.0), apply(Op.ABS, Reals.round(digits, RoundingMode.DOWN)));
        Expr coarse = apply(Op.MULTIPLY, Reals.round(apply(Op.DIVIDE, x, unit), mode), unit);
        Expr fine = apply(Op.DIVIDE, Reals.round(apply(Op.MULTIPLY, x, unit), mode), unit);
        Expr beyond = select(Reals.isFinite(x), Exprs.of(0.0), x);
        return select(
                Site.decided(apply(Op.LESS, digits, Exprs.of(0.0))),
                select(Reals.isFinite(coarse), coarse, beyond),
                select(Reals.isFinite(fine), fine, x));
    }
}
