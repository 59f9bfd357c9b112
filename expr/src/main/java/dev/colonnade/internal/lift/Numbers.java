package dev.colonnade.internal.lift;

import dev.colonnade.internal.expr.Bits;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.MathFunction;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Overflow;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.lift.Symbol.Primitive;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The methods of [Math] and the boxes that are one operation. The others are written in terms of these, and inlined.
final class Numbers {
    private Numbers() {}

    static @Nullable Symbol math(Execution run, Method method, List<Symbol> arguments) {
        if (!method.getReturnType().isPrimitive() || !arguments.stream().allMatch(Primitive.class::isInstance)) {
            return null;
        }
        Expr[] operands = arguments.stream().map(Symbols::number).toArray(Expr[]::new);
        Expr result = switch (method.getName()) {
            case "abs" -> Exprs.apply(Op.ABS, operands);
            case "min" -> Exprs.apply(Op.MIN, operands);
            case "max" -> Exprs.apply(Op.MAX, operands);
            case "sqrt" -> Exprs.apply(Op.SQRT, operands);
            case "fma" -> Exprs.apply(Op.FUSED_MULTIPLY_ADD, operands);
            case "multiplyHigh" -> Exprs.apply(Op.MULTIPLY_HIGH, operands);
            case "floorDiv" -> divide(run, Op.FLOOR_DIVIDE, method, operands);
            case "floorMod" -> divide(run, Op.FLOOR_MODULO, method, operands);
            case "multiplyExact" ->
                operands[1].type() == Type.LONG ? multiplyExact(run, operands[0], operands[1]) : null;
            default -> function(run, method, operands);
        };
        return result == null ? null : new Primitive(result);
    }

    private static Expr divide(Execution run, Op op, Method method, Expr[] operands) {
        Expr result = Operators.divide(run, op, operands[0], Exprs.convert(operands[1], operands[0].type()));
        return Exprs.convert(result, Type.of(method.getReturnType()));
    }

    /// The JDK's own code checks by dividing, which every row would pay for.
    private static Expr multiplyExact(Execution run, Expr a, Expr b) {
        Expr low = Exprs.apply(Op.MULTIPLY, a, b);
        run.guard(Overflow.of(Op.MULTIPLY, a, b, low), List.of(), _ -> new ArithmeticException("long overflow"));
        return low;
    }

    private static @Nullable Expr function(Execution run, Method method, Expr[] operands) {
        for (MathFunction function : MathFunction.values()) {
            if (function.methodName().equals(method.getName())) {
                if (function == MathFunction.POW && operands[1].isConstant(Bits.of(2.0))) {
                    return Exprs.apply(Op.MULTIPLY, operands[0], operands[0]);
                }
                return function.isExact() || method.getDeclaringClass() == Math.class
                        ? Exprs.math(function, operands)
                        : HeapCalls.node(run, method, List.of(operands));
            }
        }
        return null;
    }

    static @Nullable Symbol box(Method method, List<Symbol> arguments) {
        if (arguments.isEmpty()) {
            return null;
        }
        Symbol first = arguments.getFirst();
        Class<?> primitive = Symbols.unboxed(method.getDeclaringClass());
        if (!Modifier.isStatic(method.getModifiers())) {
            return method.getName().equals(primitive.getName() + "Value") ? Symbols.unbox(first, primitive) : null;
        }
        if (!(first instanceof Primitive operand)) {
            return null;
        }
        return switch (method.getName()) {
            case "valueOf" -> Symbols.box(operand, primitive);
            case "compare" ->
                primitive == int.class || primitive == long.class
                        ? Comparisons.threeWay(operand.number(), Symbols.number(arguments.get(1)))
                        : null;
            case "bitCount" -> count(Op.BIT_COUNT, operand);
            case "numberOfLeadingZeros" -> count(Op.LEADING_ZEROS, operand);
            case "numberOfTrailingZeros" -> count(Op.TRAILING_ZEROS, operand);
            case "doubleToLongBits", "floatToIntBits" -> new Primitive(Exprs.canonicalBits(operand.number()));
            case "doubleToRawLongBits", "floatToRawIntBits", "longBitsToDouble", "intBitsToFloat" ->
                new Primitive(Exprs.reinterpret(operand.number(), Type.of(method.getReturnType())));
            default -> null;
        };
    }

    private static Primitive count(Op op, Primitive operand) {
        return new Primitive(Exprs.convert(Exprs.apply(op, operand.number()), Type.INT));
    }
}
