package dev.colonnade.internal.table.aggregate;

import static dev.colonnade.internal.expr.Exprs.apply;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.table.term.QueryException;
import dev.colonnade.internal.table.term.Typed;

/// The forms in which aggregates compare and compute with values, and the ways back.
final class Forms {
    private Forms() {}

    static boolean isWide(ColumnType type) {
        return type instanceof ColumnType.Decimal decimal && decimal.isWide();
    }

    static boolean isFloating(ColumnType type) {
        return typeOf(type).isFloatingPoint();
    }

    static boolean isNumber(ColumnType type) {
        return Number.class.isAssignableFrom(type.shape().javaClass()) || isWide(type);
    }

    static Type typeOf(ColumnType type) {
        return Type.of(type.shape().type());
    }

    static void requireComparable(Field field) {
        if (typeOf(field.type()) == Type.OBJECT && !isWide(field.type())) {
            throw new QueryException("%s is of type %s, whose values cannot be compared or grouped"
                    .formatted(field.name(), field.type()));
        }
    }

    /// A number or string that is equal to another, or comes before it, exactly if the value does.
    static Value.Scalar comparable(Typed typed) {
        if (isWide(typed.type())) {
            Expr text = WideDecimals.TO_TEXT.call(typed.present(), typed.value());
            return new Typed(ColumnType.Simple.VARCHAR, text, typed.present()).stored();
        }
        Expr value = isFloating(typed.type())
                ? apply(Op.ADD, typed.value(), Exprs.zero(typed.value().type()))
                : typed.value();
        return new Typed(typed.type(), value, typed.present()).stored();
    }

    static Typed ofComparable(Value comparable, ColumnType type) {
        Typed typed = Typed.of(type, comparable);
        return type instanceof ColumnType.Decimal decimal && decimal.isWide()
                ? new Typed(
                        type,
                        WideDecimals.OF_TEXT.call(typed.present(), typed.value(), Exprs.of(decimal.scale())),
                        typed.present())
                : typed;
    }

    /// For a value of fixed width, an `int` or a `long` in the same order. NaN is the greatest.
    static Expr word(Expr value) {
        return switch (value.type()) {
            case BOOLEAN -> Exprs.convert(value, Type.INT);
            case FLOAT, DOUBLE -> flipNegative(Exprs.canonicalBits(value));
            default -> value;
        };
    }

    static Value longWord(Value.Scalar value) {
        return new Typed(ColumnType.Simple.BIGINT, Exprs.convert(word(value.expr()), Type.LONG), value.present())
                .stored();
    }

    static Type wordType(ColumnType type) {
        return word(Exprs.zero(typeOf(type))).type();
    }

    static Expr ofWord(Expr word, ColumnType type) {
        Expr exact = Exprs.convert(word, wordType(type));
        return switch (typeOf(type)) {
            case BOOLEAN -> apply(Op.NOT_EQUAL, exact, Exprs.of(0));
            case FLOAT, DOUBLE -> Exprs.reinterpret(flipNegative(exact), typeOf(type));
            default -> exact;
        };
    }

    /// Among negative floating-point numbers, a larger magnitude comes first.
    private static Expr flipNegative(Expr bits) {
        Expr sign = apply(Op.SHIFT_RIGHT, bits, Exprs.of((bits.type() == Type.INT ? Integer.SIZE : Long.SIZE) - 1));
        return apply(Op.XOR, bits, apply(Op.SHIFT_RIGHT_UNSIGNED, sign, Exprs.of(1)));
    }

    static Expr toDouble(Typed number) {
        if (isWide(number.type())) {
            return WideDecimals.TO_DOUBLE.call(number.present(), number.value());
        }
        return withPoint(
                Exprs.convert(number.value(), Type.DOUBLE),
                number.type() instanceof ColumnType.Decimal decimal ? decimal.scale() : 0);
    }

    static Expr withPoint(Expr unscaled, int scale) {
        return scale == 0 ? unscaled : apply(Op.DIVIDE, unscaled, Exprs.of(Math.pow(10, scale)));
    }
}
