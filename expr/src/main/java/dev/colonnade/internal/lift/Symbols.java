package dev.colonnade.internal.lift;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.expr.Bits;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.lift.Symbol.Conflict;
import dev.colonnade.internal.lift.Symbol.Primitive;
import dev.colonnade.internal.lift.Symbol.Scalar;
import java.lang.invoke.MethodType;
import java.util.Set;

/// Makes and takes apart the simple kinds of [Symbol].
final class Symbols {
    static final Symbol NULL = Values.symbol(Value.ofNull());

    private static final Set<Class<?>> BOXES = Set.of(
            Boolean.class,
            Byte.class,
            Short.class,
            Character.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class);

    private Symbols() {}

    static Symbol usable(Symbol symbol) {
        if (symbol instanceof Conflict conflict) {
            throw new Obstacle(conflict.reason());
        }
        return symbol;
    }

    static Expr number(Symbol primitive) {
        return ((Primitive) primitive).number();
    }

    /// A primitive as an expression of the type that computes with `type`.
    static Expr typed(Symbol primitive, Class<?> type) {
        return type == boolean.class
                ? ((Primitive) primitive).truth()
                : Exprs.convert(number(primitive), Type.of(type));
    }

    /// What a new field or array element holds.
    static Symbol zero(Class<?> type) {
        return type.isPrimitive() ? new Primitive(Exprs.zero(Type.of(type))) : NULL;
    }

    static Scalar string(Expr expr) {
        return new Scalar(DataType.STRING, String.class, expr);
    }

    static boolean isBox(Class<?> type) {
        return BOXES.contains(type);
    }

    static Class<?> unboxed(Class<?> type) {
        return MethodType.methodType(type).unwrap().returnType();
    }

    /// The box of a value of a primitive `type`. A value of any other type is left alone.
    static Symbol box(Symbol value, Class<?> type) {
        if (!type.isPrimitive()) {
            return value;
        }
        DataType storage = DataType.ofPrimitive(type);
        return new Scalar(storage, Bits.box(storage, 0).getClass(), typed(value, type));
    }

    /// Undoes [#box].
    static Symbol unbox(Symbol value, Class<?> type) {
        return type.isPrimitive() ? new Primitive(((Scalar) value).expr()) : value;
    }

    static boolean isNull(Symbol symbol) {
        return symbol.present().isFalse();
    }

    /// Whether this is an object of which not even the class is known.
    static boolean isOpaque(Symbol symbol) {
        return symbol instanceof Scalar && symbol.javaClass() == Object.class;
    }

    static Symbol withPresent(Symbol symbol, Expr present) {
        if (symbol instanceof Scalar scalar) {
            return new Scalar(scalar.type(), scalar.javaClass(), scalar.expr(), present);
        }
        return symbol instanceof Symbol.Struct struct
                ? new Symbol.Struct(struct.javaClass(), struct.fields(), present)
                : symbol;
    }
}
