package dev.colonnade.internal.expr;

import dev.colonnade.internal.column.DataType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Makes expressions: checked, folded where the operands are known, and simplified.
///
/// Folding a parameter gives a parameter, and no simplification looks at a parameter's value. So the graph, and the
/// kernel compiled from it, is the same whatever was captured.
public final class Exprs {
    public static final Expr TRUE = constant(Type.BOOLEAN, 1);
    public static final Expr FALSE = constant(Type.BOOLEAN, 0);

    static final Expr NULL = constant(Type.OBJECT, 0);

    private Exprs() {}

    public static Expr constant(Type type, long bits) {
        return new Expr(Op.CONSTANT, type, List.of(), bits, null);
    }

    public static Expr of(boolean value) {
        return value ? TRUE : FALSE;
    }

    public static Expr of(int value) {
        return constant(Type.INT, value);
    }

    public static Expr of(long value) {
        return constant(Type.LONG, value);
    }

    public static Expr of(float value) {
        return constant(Type.FLOAT, Bits.of(value));
    }

    public static Expr of(double value) {
        return constant(Type.DOUBLE, Bits.of(value));
    }

    public static Expr of(String value) {
        return new Expr(Op.CONSTANT, Type.STRING, List.of(), 0, value);
    }

    /// A value to put under a null: zero, the empty string, or `null`.
    public static Expr zero(Type type) {
        return type == Type.STRING ? of("") : constant(type, 0);
    }

    public static Expr parameter(Type type, long bits) {
        return new Expr(Op.PARAMETER, type, List.of(), bits, null);
    }

    /// @param type `STRING` or `OBJECT`
    public static Expr objectParameter(Type type, @Nullable Object value) {
        return new Expr(Op.PARAMETER, type, List.of(), 0, value);
    }

    public static Expr column(int index, DataType storage) {
        return new Expr(Op.COLUMN, Type.of(storage), List.of(), index, storage);
    }

    public static Expr valid(int column) {
        return new Expr(Op.VALID, Type.BOOLEAN, List.of(), column, null);
    }

    public static Expr sequence(int column) {
        return new Expr(Op.SEQUENCE, Type.LONG, List.of(), column, null);
    }

    public static Expr state(int field, Type type) {
        return new Expr(Op.STATE, type, List.of(), field, null);
    }

    public static Expr not(Expr a) {
        return apply(Op.NOT, a);
    }

    public static Expr and(Expr a, Expr b) {
        return apply(Op.AND, a, b);
    }

    public static Expr or(Expr a, Expr b) {
        return apply(Op.OR, a, b);
    }

    public static Expr select(Expr condition, Expr ifTrue, Expr ifFalse) {
        return apply(Op.SELECT, condition, ifTrue, ifFalse);
    }

    /// Any operation whose operands settle its type: all but the leaves and those with a method of their own here.
    public static Expr apply(Op op, Expr... operands) {
        Type type = op.isComparison() ? Type.BOOLEAN : operands[op == Op.SELECT ? 1 : 0].type();
        return make(op, type, List.of(operands), null);
    }

    /// `a op constant`, with the constant in the type that the operation takes.
    public static Expr with(Expr a, Op op, long constant) {
        boolean shifts = op == Op.SHIFT_LEFT || op == Op.SHIFT_RIGHT || op == Op.SHIFT_RIGHT_UNSIGNED;
        return apply(op, a, constant(shifts ? Type.INT : a.type(), constant));
    }

    /// Whether an integer lies outside `min..max`.
    public static Expr outside(Expr a, long min, long max) {
        return or(with(a, Op.LESS, min), apply(Op.LESS, constant(a.type(), max), a));
    }

    /// Java's cast, or 0 and 1 for a boolean.
    public static Expr convert(Expr a, Type to) {
        if (a.type() == Type.BOOLEAN && to != Type.BOOLEAN) {
            return select(a, convert(of(1), to), zero(to));
        }
        return a.type() == to ? a : make(Op.CONVERT, to, List.of(a), null);
    }

    public static Expr reinterpret(Expr a, Type to) {
        return make(Op.REINTERPRET, to, List.of(a), null);
    }

    /// The bits that `equals` and `hashCode` of a float or double look at, with one pattern for every NaN.
    public static Expr canonicalBits(Expr a) {
        Expr nan = a.type() == Type.FLOAT ? of(Float.NaN) : of(Double.NaN);
        return reinterpret(select(apply(Op.EQUAL, a, a), a, nan), a.type() == Type.FLOAT ? Type.INT : Type.LONG);
    }

    public static Expr math(MathFunction function, Expr... operands) {
        return make(Op.MATH, Type.DOUBLE, List.of(operands), function);
    }

    /// @param when the condition under which the result matters
    public static Expr call(HeapFunction function, Expr when, List<Expr> arguments) {
        List<Expr> operands = Stream.concat(Stream.of(when), arguments.stream()).toList();
        return new Expr(Op.CALL, Type.of(function.type().returnType()), operands, 0, function);
    }

    /// The same call, made under another condition.
    public static Expr withCondition(Expr call, Expr when) {
        return call(
                call.heapFunction(),
                when,
                call.operands().subList(1, call.operands().size()));
    }

    public static Expr throwing(Expr call) {
        return new Expr(Op.THROWS, Type.BOOLEAN, List.of(call), 0, null);
    }

    /// `node` over other operands of the same types.
    public static Expr withOperands(Expr node, List<Expr> operands) {
        if (operands.equals(node.operands())) {
            return node;
        }
        return node.op() == Op.CALL || node.op() == Op.THROWS
                ? new Expr(node.op(), node.type(), List.copyOf(operands), 0, node.object())
                : make(node.op(), node.type(), List.copyOf(operands), node.object());
    }

    private static Expr make(Op op, Type type, List<Expr> operands, @Nullable Object detail) {
        var node = new Expr(op, type, operands, 0, detail);
        TypeRules.check(node);
        Expr simpler = Simplifier.simplify(node);
        if (simpler != null) {
            return simpler;
        }
        for (Expr operand : operands) {
            if (!operand.isKnown()) {
                return node;
            }
        }
        return fold(node);
    }

    private static Expr fold(Expr node) {
        long[] bits = new long[3];
        Op kind = Op.CONSTANT;
        for (int index = 0; index < node.operands().size(); index++) {
            bits[index] = node.operand(index).bits();
            kind = node.operand(index).op() == Op.PARAMETER ? Op.PARAMETER : kind;
        }
        if (node.op() == Op.SELECT) {
            Expr chosen = node.operand(bits[0] != 0 ? 1 : 2);
            return new Expr(kind, node.type(), List.of(), chosen.bits(), chosen.object());
        }
        return new Expr(kind, node.type(), List.of(), Arithmetic.apply(node, bits[0], bits[1], bits[2]), null);
    }
}
