package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.expr.Exprs.and;
import static dev.colonnade.internal.expr.Exprs.not;
import static dev.colonnade.internal.expr.Exprs.with;
import static dev.colonnade.internal.schema.ColumnType.Simple.BIGINT;
import static dev.colonnade.internal.schema.ColumnType.Simple.BOOLEAN;
import static dev.colonnade.internal.schema.ColumnType.Simple.DATE;
import static dev.colonnade.internal.schema.ColumnType.Simple.DOUBLE;
import static dev.colonnade.internal.schema.ColumnType.Simple.FLOAT;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.ColumnType.Decimal;
import dev.colonnade.internal.table.term.runtime.BigDecimals;
import java.util.stream.Stream;

/// The operators of arithmetic.
enum Operator implements SqlFunction {
    PLUS("+", "number or date, number"),
    MINUS("-", "number or date, number or date"),
    TIMES("*", "number, number"),
    DIVIDE("/", "number, number"),
    QUOTIENT("//", "number, number"),
    REMAINDER("%", "number, number"),
    NEGATE("negate", "number");

    private final String symbol;
    private final String parameters;

    Operator(String symbol, String parameters) {
        this.symbol = symbol;
        this.parameters = parameters;
    }

    @Override
    public String sqlName() {
        return symbol;
    }

    @Override
    public String parameters() {
        return parameters;
    }

    @Override
    public Typed bind(Arguments arguments) {
        return switch (this) {
            case PLUS -> sum(Op.ADD, arguments);
            case MINUS -> sum(Op.SUBTRACT, arguments);
            case TIMES -> arithmetic(Op.MULTIPLY, arguments);
            case DIVIDE -> onReals(Op.DIVIDE, arguments);
            case QUOTIENT -> divide(Op.DIVIDE, arguments);
            case REMAINDER -> divide(Op.REMAINDER, arguments);
            case NEGATE -> onMagnitude(Op.NEGATE, arguments);
        };
    }

    private static ColumnType numberType(Arguments arguments) {
        arguments.number(0);
        arguments.number(1);
        return arguments.commonType(arguments.operands());
    }

    private static Typed sum(Op op, Arguments arguments) {
        Typed left = arguments.get(0).typed();
        Typed right = arguments.get(1).typed();
        if (left.type() == DATE && right.type() == DATE && op == Op.SUBTRACT) {
            return arguments.resultInRange(BIGINT, Integers.compute(op, left, right, BIGINT));
        }
        if (left.type() != DATE && (right.type() != DATE || op != Op.ADD)) {
            if (Types.isTime(left.type())) {
                throw arguments.mistake("a timestamp moves with date_add, and date_diff tells how far apart two are");
            }
            return arithmetic(op, arguments);
        }
        Typed days = arguments.number(left.type() == DATE ? 1 : 0);
        if (!Types.isInteger(days.type())) {
            throw arguments.mistake("a date moves only by a whole number of days, not by " + days.type());
        }
        return arguments.resultInRange(
                DATE,
                Types.computedAs(days.type()) == Type.INT
                        ? Integers.compute(op, left, right, DATE)
                        : Integers.compute(op, left, right, BIGINT)
                                .then(sum -> Integers.fit(sum, Range.of(BIGINT), DATE)));
    }

    private static Typed arithmetic(Op op, Arguments arguments) {
        ColumnType type = numberType(arguments);
        if (Types.isReal(type)) {
            return onReals(op, arguments);
        }
        if (type instanceof Decimal) {
            return op == Op.MULTIPLY ? decimalProduct(arguments) : decimalSum(op, arguments);
        }
        return arguments.resultInRange(type, Integers.compute(op, arguments.as(0, type), arguments.as(1, type), type));
    }

    private static Typed onReals(Op op, Arguments arguments) {
        ColumnType type = numberType(arguments) == FLOAT ? FLOAT : DOUBLE;
        return arguments.result(
                type,
                Exprs.apply(
                        op, arguments.as(0, type).value(), arguments.as(1, type).value()));
    }

    private static Typed decimalSum(Op op, Arguments arguments) {
        Typed left = arguments.get(0).typed();
        Typed right = arguments.get(1).typed();
        int wholeDigits = Math.max(Types.wholeDigits(left.type()), Types.wholeDigits(right.type())) + 1;
        int scale = Math.max(Types.scale(left.type()), Types.scale(right.type()));
        var type = new Decimal(Math.min(wholeDigits + scale, Decimal.MAX_PRECISION), scale);
        var wide = new WideDecimals(arguments.strict());
        if (wholeDigits + scale > Decimal.MAX_NARROW_PRECISION + 1
                || Types.isWide(left.type())
                || Types.isWide(right.type())) {
            Expr sum = wide.call(op == Op.ADD ? "add" : "subtract", wide.of(left), wide.of(right));
            return arguments.resultInRange(type, wide.fit(sum, wholeDigits, type));
        }
        // Two numbers of 18 digits cannot overflow a long.
        var narrow = new Decimal(wholeDigits + scale - 1, scale);
        Expr sum = Exprs.apply(
                op,
                arguments.get(0).as(narrow).value(),
                arguments.get(1).as(narrow).value());
        return arguments.result(type, type.isWide() ? wide.of(arguments.result(narrow, sum)) : sum);
    }

    /// The product of narrow decimals stays narrow if that leaves it a digit before the point.
    private static Typed decimalProduct(Arguments arguments) {
        Typed left = arguments.get(0).typed();
        Typed right = arguments.get(1).typed();
        int wholeDigits = Types.wholeDigits(left.type()) + Types.wholeDigits(right.type());
        int scale = Types.scale(left.type()) + Types.scale(right.type());
        if (scale > Decimal.MAX_PRECISION) {
            throw arguments.mistake("the product would have " + scale + " digits after the point, and a DECIMAL has at"
                    + " most 38. Cast a factor to DOUBLE, or to a DECIMAL with fewer");
        }
        boolean staysNarrow = scale < Decimal.MAX_NARROW_PRECISION
                && Stream.of(left.type(), right.type()).noneMatch(type -> type == BIGINT || Types.isWide(type));
        int most = staysNarrow ? Decimal.MAX_NARROW_PRECISION : Decimal.MAX_PRECISION;
        var type = new Decimal(Math.min(wholeDigits + scale, most), scale);
        if (!type.isWide()) {
            return arguments.resultInRange(type, Integers.compute(Op.MULTIPLY, left, right, type));
        }
        var wide = new WideDecimals(arguments.strict());
        return arguments.resultInRange(
                type, wide.fit(wide.call("multiply", wide.of(left), wide.of(right)), wholeDigits, type));
    }

    /// As in DuckDB, `//` drops the fraction only for integers.
    private static Typed divide(Op op, Arguments arguments) {
        ColumnType type = numberType(arguments);
        if (type instanceof Decimal decimal && (op == Op.DIVIDE || losesDigits(decimal, arguments))) {
            type = DOUBLE;
        }
        if (Types.isReal(type) && op == Op.REMAINDER) {
            return onReals(op, arguments);
        }
        Typed dividend = arguments.as(0, type);
        Typed divisor = arguments.as(1, type);
        Site site = arguments.strict();
        Expr isZero = not(NumberCasts.attempt(site, divisor, BOOLEAN).value());
        Expr value = Types.isWide(type)
                ? site.call(Methods.of(BigDecimals.class, "remainder"), dividend.value(), divisor.value())
                : Exprs.apply(op, dividend.value(), asConstant(divisor.value()));
        Typed result = arguments.result(type, new Checked(value, isZero), "divides by zero");
        if (!Types.isInteger(type)) {
            return result;
        }
        Expr byMinusOne = Site.decided(with(divisor.value(), Op.EQUAL, -1));
        return arguments.resultInRange(type, new Checked(value, and(byMinusOne, isLeast(dividend))));
    }

    private static boolean losesDigits(Decimal common, Arguments arguments) {
        return arguments.operands().stream()
                .map(Operand::type)
                .anyMatch(type ->
                        Types.scale(type) > common.scale() || Types.wholeDigits(type) > Types.wholeDigits(common));
    }

    /// Compilers turn division by a constant into multiplication.
    private static Expr asConstant(Expr divisor) {
        return divisor.isKnown() && divisor.type().isIntegral()
                ? Exprs.constant(divisor.type(), divisor.bits())
                : divisor;
    }

    /// @param op `NEGATE` or `ABS`
    static Typed onMagnitude(Op op, Arguments arguments) {
        Typed number = arguments.number(0);
        ColumnType type = number.type();
        Expr value = Types.isWide(type)
                ? new WideDecimals(arguments.strict()).call(op == Op.ABS ? "abs" : "negate", number.value())
                : Exprs.apply(op, number.value());
        return arguments.resultInRange(type, new Checked(value, Types.isInteger(type) ? isLeast(number) : Exprs.FALSE));
    }

    /// Whether an integer is the one of its type that has no negation.
    private static Expr isLeast(Typed integer) {
        long least = Range.of(integer.type()).min();
        return Range.of(integer).contains(least) ? with(integer.value(), Op.EQUAL, least) : Exprs.FALSE;
    }
}
