package dev.colonnade.internal.lift;

import static java.util.Objects.requireNonNull;

import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// A method's instructions by position, with their source lines, loops and `try` blocks. Immutable.
final class Code {
    /// The positions from a backward jump's target to the last that belongs to the loop.
    record Loop(int head, int end) {
        boolean contains(int position) {
            return head <= position && position <= end;
        }
    }

    private final Executable method;
    private final String file;
    private final int slots;
    private final int locals;
    private final List<Instruction> instructions = new ArrayList<>();
    private final List<Integer> lines = new ArrayList<>();
    private final IdentityHashMap<Label, Integer> labels = new IdentityHashMap<>();
    private final BitSet inTry = new BitSet();
    private final BitSet inPattern = new BitSet();

    /// Inner loops come before those around them.
    private final List<Loop> loops = new ArrayList<>();

    Code(Executable method, String file, CodeAttribute body) {
        this.method = method;
        this.file = file;
        this.locals = body.maxLocals();
        this.slots = locals + body.maxStack();
        int line = -1;
        for (CodeElement element : body) {
            if (element instanceof Instruction instruction) {
                instructions.add(instruction);
                lines.add(line);
            } else if (element instanceof LineNumber number) {
                line = number.line();
            } else if (element instanceof LabelTarget target) {
                labels.put(target.label(), instructions.size());
            }
        }
        for (ExceptionCatch handler : body.exceptionHandlers()) {
            (wrapsAccessor(handler) ? inPattern : inTry).set(position(handler.tryStart()), position(handler.tryEnd()));
        }
        findLoops();
    }

    static String name(Executable method) {
        return method instanceof Method ? method.getName() : "<init>";
    }

    /// Whether this is the handler that a record pattern puts around its accessors.
    private boolean wrapsAccessor(ExceptionCatch handler) {
        return instructions.get(position(handler.handler()) + 1) instanceof NewObjectInstruction created
                && created.className().name().equalsString("java/lang/MatchException");
    }

    private void findLoops() {
        TreeMap<Integer, Integer> ends = new TreeMap<>();
        for (int position = 0; position < instructions.size(); position++) {
            if (instructions.get(position) instanceof BranchInstruction jump && position(jump.target()) <= position) {
                ends.put(position(jump.target()), position);
            }
        }
        // An inner loop can leave straight for the outer one's head, and so end after the outer one's last jump back.
        for (Map.Entry<Integer, Integer> loop : ends.descendingMap().entrySet()) {
            int end = loop.getValue();
            for (Loop inner : loops) {
                end = inner.head() <= end ? Math.max(end, inner.end()) : end;
            }
            loops.add(new Loop(loop.getKey(), end));
        }
    }

    Executable method() {
        return method;
    }

    Linker linker() {
        return Linker.of(method.getDeclaringClass());
    }

    Frame newFrame() {
        return new Frame(locals, slots);
    }

    int length() {
        return instructions.size();
    }

    Instruction instruction(int position) {
        return instructions.get(position);
    }

    Optional<Executable> firstCall() {
        return instructions.stream()
                .filter(InvokeInstruction.class::isInstance)
                .findFirst()
                .map(call -> linker().method(((InvokeInstruction) call).method()));
    }

    int position(Label label) {
        return requireNonNull(labels.get(label));
    }

    boolean isInTry(int position) {
        return inTry.get(position);
    }

    /// Whether what is thrown here is wrapped in a [MatchException].
    boolean isInPattern(int position) {
        return inPattern.get(position);
    }

    /// The innermost loop around a position.
    @Nullable
    Loop loopAround(int position) {
        for (Loop loop : loops) {
            if (loop.contains(position)) {
                return loop;
            }
        }
        return null;
    }

    /// Whether the code from `start` leaves the loop before it tests anything.
    boolean leaves(Loop loop, int start) {
        for (int position = start; loop.contains(position); position++) {
            Instruction instruction = instructions.get(position);
            if (instruction instanceof BranchInstruction jump) {
                return jump.opcode() == Opcode.GOTO && !loop.contains(position(jump.target()));
            }
            if (instruction.opcode().kind() == Opcode.Kind.RETURN || instruction.opcode() == Opcode.ATHROW) {
                return true;
            }
        }
        return true;
    }

    /// Such as "Job.java:31".
    String location(int position) {
        return lines.get(position) < 0 ? file : file + ":" + lines.get(position);
    }

    StackTraceElement traceElement(int position) {
        return new StackTraceElement(method.getDeclaringClass().getName(), name(method), file, lines.get(position));
    }
}
