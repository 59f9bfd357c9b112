package dev.colonnade.internal.lift;

import java.io.Serializable;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/// Finds which components of a record a function can see, also one that cannot be lifted, so that the others need not
/// be read.
///
/// It follows each load of the parameter to the instruction that takes it. That has to read a field, or pass it to a
/// method that can be followed too. Anything else may let the record out, and then every component counts.
public final class ComponentUse {
    private final Class<?> recordClass;
    private final BitSet used = new BitSet();
    private final Set<List<Object>> followed = new HashSet<>();

    private ComponentUse(Class<?> recordClass) {
        this.recordClass = recordClass;
    }

    /// The positions of the components, or nothing if the function may see them all.
    ///
    /// @param function takes one record of exactly this class
    public static Optional<BitSet> of(Serializable function, Class<?> recordClass) {
        var use = new ComponentUse(recordClass);
        try {
            Executable target = Lambda.closure(function).lambda().target();
            return use.follow(target, 0) ? Optional.of(use.used) : Optional.empty();
        } catch (Obstacle _) {
            return Optional.empty();
        }
    }

    /// @param later how many arguments come after the record
    private boolean follow(Executable called, int later) {
        List<Class<?>> arguments = Linker.argumentTypes(called);
        int position = arguments.size() - 1 - later;
        if (!(called instanceof Method method) || position < 0) {
            return false;
        }
        boolean isReceiver = position == 0 && !Modifier.isStatic(method.getModifiers());
        if (isReceiver) {
            method = Linker.override(recordClass, method);
        } else if ((method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE | Modifier.FINAL)) == 0
                && !Modifier.isFinal(method.getDeclaringClass().getModifiers())) {
            return false;
        }
        int slot = arguments.subList(0, position).stream()
                .mapToInt(type -> TypeKind.from(type).slotSize())
                .sum();
        return !followed.add(List.of(method, slot))
                || (Linker.isUsers(method.getDeclaringClass())
                        && ClassCode.of(method)
                                .filter(code -> followLoads(code, slot))
                                .isPresent());
    }

    private boolean followLoads(Code code, int slot) {
        return IntStream.range(0, code.length())
                .filter(position -> code.instruction(position) instanceof LoadInstruction load && load.slot() == slot)
                .allMatch(position -> followValue(code, position + 1));
    }

    /// Passes over the plain arguments that are put on top of it.
    private boolean followValue(Code code, int from) {
        int above = 0;
        for (int position = from; ; position++) {
            Instruction instruction = code.instruction(position);
            switch (instruction) {
                case LoadInstruction _, ConstantInstruction _ -> above++;
                case InvokeInstruction call -> {
                    return call.opcode() != Opcode.INVOKESPECIAL
                            && follow(code.linker().method(call.method()), above);
                }
                case FieldInstruction field
                when field.opcode() == Opcode.GETFIELD -> {
                    int component =
                            Linker.components(recordClass).indexOf(code.linker().field(field.field()));
                    used.set(Math.max(0, component));
                    return component >= 0 && above == 0;
                }
                default -> {
                    if (instruction.opcode() != Opcode.CHECKCAST) {
                        return false;
                    }
                }
            }
        }
    }
}
