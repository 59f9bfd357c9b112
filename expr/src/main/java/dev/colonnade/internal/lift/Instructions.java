package dev.colonnade.internal.lift;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.lift.Symbol.Fresh;
import dev.colonnade.internal.lift.Symbol.Known;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewPrimitiveArrayInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;

/// Executes the instructions that do not jump: takes their operands off the stack and hands them to the class that
/// knows their meaning.
final class Instructions {
    private Instructions() {}

    static void execute(Execution run, Linker linker, Instruction instruction, Frame frame) {
        Opcode opcode = instruction.opcode();
        switch (opcode.kind()) {
            case NOP -> {}
            case LOAD -> frame.push(frame.load(((LoadInstruction) instruction).slot()));
            case STORE -> frame.store(((StoreInstruction) instruction).slot(), frame.pop());
            case INCREMENT -> increment((IncrementInstruction) instruction, frame);
            case STACK -> frame.shuffle(opcode);
            case CONSTANT -> frame.push(constant(linker, (ConstantInstruction) instruction));
            case CONVERT ->
                frame.push(Operators.convert(frame.popNumber(), ((ConvertInstruction) instruction).toType()));
            case OPERATOR ->
                frame.push(
                        opcode == Opcode.ARRAYLENGTH
                                ? Elements.length(run, frame.pop())
                                : Operators.apply(run, opcode, frame));
            case FIELD_ACCESS -> access(run, opcode, linker.field(((FieldInstruction) instruction).field()), frame);
            case INVOKE -> invoke(run, opcode, linker.method(((InvokeInstruction) instruction).method()), frame);
            case INVOKE_DYNAMIC -> {
                var site = (InvokeDynamicInstruction) instruction;
                frame.push(Bootstraps.call(
                        run, linker, site, frame.pop(site.typeSymbol().parameterCount())));
            }
            case TYPE_CHECK -> checkType(run, opcode, linker.type(((TypeCheckInstruction) instruction).type()), frame);
            case NEW_OBJECT ->
                frame.push(Construction.allocate(run, linker.type(((NewObjectInstruction) instruction).className())));
            case NEW_PRIMITIVE_ARRAY -> {
                Class<?> element = linker.type(
                        ((NewPrimitiveArrayInstruction) instruction).typeKind().upperBound());
                frame.push(Elements.allocate(run, element, frame.popNumber()));
            }
            case NEW_REF_ARRAY -> {
                Class<?> element = linker.type(((NewReferenceArrayInstruction) instruction).componentType());
                frame.push(Elements.allocate(run, element, frame.popNumber()));
            }
            case ARRAY_LOAD -> {
                Expr index = frame.popNumber();
                frame.push(Elements.load(run, frame.pop(), index));
            }
            case ARRAY_STORE -> {
                Symbol value = frame.pop();
                Expr index = frame.popNumber();
                Elements.store(run, frame.pop(), index, value);
            }
            case NEW_MULTI_ARRAY -> throw new Obstacle("creates an array of arrays");
            case MONITOR -> throw new Obstacle("has a synchronized block");
            default -> throw new Obstacle("uses the instruction " + opcode);
        }
    }

    private static void increment(IncrementInstruction instruction, Frame frame) {
        Expr before = Symbols.number(frame.load(instruction.slot()));
        frame.store(instruction.slot(), new Symbol.Primitive(Exprs.with(before, Op.ADD, instruction.constant())));
    }

    private static Symbol constant(Linker linker, ConstantInstruction instruction) {
        ConstantDesc value = instruction.constantValue();
        if (instruction.opcode() == Opcode.ACONST_NULL) {
            return Symbols.NULL;
        }
        if (value instanceof ClassDesc type) {
            return new Known(linker.type(type));
        }
        if (value instanceof Number || value instanceof String) {
            return Captures.constant(value, Symbols.unboxed(value.getClass()));
        }
        throw new Obstacle("loads a constant that is computed when it is first used");
    }

    private static void access(Execution run, Opcode opcode, Field field, Frame frame) {
        switch (opcode) {
            case GETSTATIC -> frame.push(run.captures.field(null, field));
            case GETFIELD -> frame.push(Fields.read(run, frame.pop(), field));
            case PUTFIELD -> {
                Symbol value = frame.pop();
                Fields.write(run, frame.pop(), field, value);
            }
            default -> throw Fields.sideEffect(field);
        }
    }

    private static void invoke(Execution run, Opcode opcode, Executable callee, Frame frame) {
        if (callee instanceof Constructor<?> constructor) {
            List<Symbol> arguments = frame.pop(constructor.getParameterCount());
            var object = (Fresh) frame.pop();
            frame.replace(object, Construction.initialize(run, object, constructor, arguments));
            return;
        }
        var method = (Method) callee;
        List<Symbol> arguments = frame.pop(method.getParameterCount() + (opcode == Opcode.INVOKESTATIC ? 0 : 1));
        boolean virtual = opcode == Opcode.INVOKEVIRTUAL || opcode == Opcode.INVOKEINTERFACE;
        Symbol result = virtual ? Calls.virtual(run, method, arguments) : Calls.direct(run, method, arguments);
        if (method.getReturnType() != void.class) {
            frame.push(result);
        }
    }

    private static void checkType(Execution run, Opcode opcode, Class<?> type, Frame frame) {
        if (opcode == Opcode.INSTANCEOF) {
            frame.push(Casts.isInstance(run, frame.pop(), type));
        } else {
            frame.push(Casts.cast(run, frame.pop(), type));
        }
    }
}
