package dev.colonnade.internal.kernels.group;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/// A value without strings or objects as a flat list of numbers, and back. Booleans become 0 or 1, a nullable part is
/// led by whether it is present, and whatever lies under a null becomes zero, so equal values have equal fields.
final class Fields {
    private Fields() {}

    static List<Expr> of(Value value, Shape shape) {
        List<Expr> fields = new ArrayList<>();
        flatten(value, shape, Exprs.TRUE, fields);
        return fields;
    }

    private static void flatten(Value value, Shape shape, Expr parentPresent, List<Expr> fields) {
        if (value.javaClass() == Void.class) {
            types(shape).forEach(type -> fields.add(Exprs.zero(type)));
            return;
        }
        Expr present = Exprs.and(parentPresent, value.present());
        if (shape.nullable()) {
            fields.add(Exprs.convert(present, Type.INT));
        }
        switch (value) {
            case Value.Scalar scalar -> {
                Expr number = Exprs.convert(scalar.expr(), fieldType(scalar.type()));
                fields.add(Exprs.select(present, number, Exprs.zero(number.type())));
            }
            case Value.Struct struct -> {
                for (int index = 0; index < struct.fields().size(); index++) {
                    flatten(
                            struct.fields().get(index),
                            ((Shape.Struct) shape).fields().get(index),
                            present,
                            fields);
                }
            }
        }
    }

    private static List<Type> types(Shape shape) {
        List<Type> types = new ArrayList<>();
        assemble(shape, type -> {
            types.add(type);
            return Exprs.zero(type);
        });
        return types;
    }

    /// Whether values of a shape can be laid out: they hold nothing but numbers and the `null` literal.
    static boolean canHold(Shape shape) {
        return switch (shape) {
            case Shape.Scalar scalar -> scalar.type().isFixed() || scalar.equals(Shape.NULL);
            case Shape.Struct struct -> struct.fields().stream().allMatch(Fields::canHold);
        };
    }

    /// The value of a shape whose fields `next` gives, one after the other, when asked for each by its type.
    static Value assemble(Shape shape, Function<Type, Expr> next) {
        if (shape.equals(Shape.NULL)) {
            return Value.ofNull();
        }
        Expr present = shape.nullable() ? isNonZero(next.apply(Type.INT)) : Exprs.TRUE;
        return switch (shape) {
            case Shape.Scalar scalar -> {
                Expr field = next.apply(fieldType(scalar.type()));
                yield new Value.Scalar(
                        scalar.type(),
                        scalar.javaClass(),
                        scalar.type() == DataType.BOOLEAN ? isNonZero(field) : field,
                        present);
            }
            case Shape.Struct struct -> {
                List<Value> fields = new ArrayList<>();
                struct.fields().forEach(field -> fields.add(assemble(field, next)));
                yield new Value.Struct(struct.javaClass(), fields, present);
            }
        };
    }

    /// Whether [#of] can lay out `value` as `shape`.
    static boolean fits(Value value, Shape shape) {
        if (value.javaClass() == Void.class) {
            return shape.nullable();
        }
        if (value.javaClass() != shape.javaClass()
                || !(shape.nullable() || value.present().isTrue())) {
            return false;
        }
        return switch (value) {
            case Value.Scalar scalar -> shape instanceof Shape.Scalar target && target.type() == scalar.type();
            case Value.Struct struct ->
                shape instanceof Shape.Struct target
                        && IntStream.range(0, struct.fields().size())
                                .allMatch(index -> fits(
                                        struct.fields().get(index),
                                        target.fields().get(index)));
        };
    }

    /// The fields' bits as integers, with one pattern for every NaN: the form in which keys are compared.
    static List<Expr> ofKey(Value key) {
        return Lists.map(
                of(key, key.shape()), field -> field.type().isFloatingPoint() ? Exprs.canonicalBits(field) : field);
    }

    /// The field whose bits are the low ones of an integer.
    static Expr fromInteger(Expr integer, Type type) {
        Expr bits = Exprs.convert(integer, type.storage().width() == Long.BYTES ? Type.LONG : Type.INT);
        return type.isFloatingPoint() ? Exprs.reinterpret(bits, type) : bits;
    }

    static Expr isNonZero(Expr field) {
        return Exprs.apply(Op.NOT_EQUAL, field, Exprs.of(0));
    }

    private static Type fieldType(DataType type) {
        return type == DataType.BOOLEAN ? Type.INT : Type.of(type);
    }
}
