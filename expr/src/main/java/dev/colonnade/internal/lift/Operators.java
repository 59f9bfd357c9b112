package dev.colonnade.internal.lift;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.lift.Symbol.Primitive;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.util.List;

/// Arithmetic, bit operations and casts between primitives.
final class Operators {
    private Operators() {}

    static Primitive apply(Execution run, Opcode opcode, Frame frame) {
        Primitive right = frame.popPrimitive();
        return switch (opcode) {
            case INEG, LNEG, FNEG, DNEG -> new Primitive(Exprs.apply(Op.NEGATE, right.number()));
            case LCMP, FCMPG, DCMPG -> Comparisons.threeWay(frame.popNumber(), right.number());
            case FCMPL, DCMPL -> Comparisons.threeWayWithNanBelow(frame.popNumber(), right.number());
            case IAND, LAND -> bitwise(run, Op.AND, frame.popPrimitive(), right);
            case IOR, LOR -> bitwise(run, Op.OR, frame.popPrimitive(), right);
            case IXOR, LXOR -> bitwise(run, Op.XOR, frame.popPrimitive(), right);
            case IDIV, LDIV -> new Primitive(divide(run, Op.DIVIDE, frame.popNumber(), right.number()));
            case IREM, LREM -> new Primitive(divide(run, Op.REMAINDER, frame.popNumber(), right.number()));
            default -> new Primitive(Exprs.apply(op(opcode), frame.popNumber(), right.number()));
        };
    }

    private static Op op(Opcode opcode) {
        return switch (opcode) {
            case IADD, LADD, FADD, DADD -> Op.ADD;
            case ISUB, LSUB, FSUB, DSUB -> Op.SUBTRACT;
            case IMUL, LMUL, FMUL, DMUL -> Op.MULTIPLY;
            case FDIV, DDIV -> Op.DIVIDE;
            case FREM, DREM -> Op.REMAINDER;
            case ISHL, LSHL -> Op.SHIFT_LEFT;
            case ISHR, LSHR -> Op.SHIFT_RIGHT;
            case IUSHR, LUSHR -> Op.SHIFT_RIGHT_UNSIGNED;
            default -> throw new IllegalArgumentException(opcode + " is not a binary operator");
        };
    }

    private static Primitive bitwise(Execution run, Op op, Primitive a, Primitive b) {
        boolean logical = a.isZeroOrOne() && b.isZeroOrOne();
        return new Primitive(
                logical
                        ? run.simplify(Exprs.apply(op, a.truth(), b.truth()))
                        : Exprs.apply(op, a.number(), b.number()));
    }

    /// One of the integer divisions, which throw on zero.
    static Expr divide(Execution run, Op op, Expr dividend, Expr divisor) {
        run.guard(Exprs.with(divisor, Op.EQUAL, 0), List.of(), _ -> new ArithmeticException("/ by zero"));
        return Exprs.apply(op, dividend, divisor);
    }

    static Expr convert(Expr a, TypeKind to) {
        return switch (to) {
            case BYTE -> signExtend(a, Byte.SIZE);
            case SHORT -> signExtend(a, Short.SIZE);
            case CHAR -> Exprs.with(a, Op.AND, Character.MAX_VALUE);
            case LONG -> Exprs.convert(a, Type.LONG);
            case FLOAT -> Exprs.convert(a, Type.FLOAT);
            case DOUBLE -> Exprs.convert(a, Type.DOUBLE);
            default -> Exprs.convert(a, Type.INT);
        };
    }

    private static Expr signExtend(Expr a, int bits) {
        return Exprs.with(Exprs.with(a, Op.SHIFT_LEFT, Integer.SIZE - bits), Op.SHIFT_RIGHT, Integer.SIZE - bits);
    }
}
