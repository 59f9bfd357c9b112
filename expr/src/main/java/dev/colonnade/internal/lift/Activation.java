package dev.colonnade.internal.lift;

import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.lift.Code.Loop;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// One inlined call: follows every path through a method's control flow.
///
/// Paths wait in order of position and the earliest goes on, so all those that lead to an instruction have merged
/// before it runs, and the work is linear in the code. A jump back waits behind the rest of its loop, which unrolls
/// the loop one whole round at a time.
final class Activation {
    private record Branch(int position, Condition path, Frame frame) {}

    private final Execution run;
    private final Code code;
    private final TreeMap<Long, Branch> waiting = new TreeMap<>();

    /// The heads of the loops whose current round has passed an exit that does not depend on the row.
    private final BitSet bounded = new BitSet();

    private int position;
    private Condition returned = Condition.NEVER;
    private @Nullable Symbol result;

    private Activation(Execution run, Code code) {
        this.run = run;
        this.code = code;
    }

    /// What the method returns, or null's symbol if it is void.
    static Symbol inline(Execution run, Code code, List<Symbol> arguments) {
        return new Activation(run, code).call(arguments);
    }

    Code code() {
        return code;
    }

    int position() {
        return position;
    }

    private Symbol call(List<Symbol> arguments) {
        Condition entered = run.path();
        Frame frame = code.newFrame();
        frame.storeArguments(arguments);
        run.stack.push(this);
        waiting.put(turn(0), new Branch(0, entered, frame));
        while (!waiting.isEmpty()) {
            Map.Entry<Long, Branch> next = waiting.pollFirstEntry();
            position = next.getValue().position();
            if (next.getKey() != turn(position)) {
                startRound();
            }
            resume(next.getValue());
        }
        Symbol value = result == null ? null : Symbols.usable(result);
        run.stack.pop();
        run.follow(entered);
        if (value == null) {
            throw new DeadEnd();
        }
        return value;
    }

    private void startRound() {
        if (!bounded.get(position)) {
            throw new Obstacle("has a loop whose length depends on the data");
        }
        bounded.clear(position);
    }

    private void resume(Branch branch) {
        run.follow(branch.path());
        try {
            while (execute(code.instruction(position), branch.frame())) {
                if (!waiting.isEmpty() && waiting.firstKey() <= turn(position + 1)) {
                    jump(position + 1, run.path(), branch.frame());
                    return;
                }
                position++;
            }
        } catch (DeadEnd _) {
            // The guards have taken every row of this path.
        }
    }

    /// Returns whether the path goes straight on to the next instruction.
    private boolean execute(Instruction instruction, Frame frame) {
        run.step();
        if (code.isInTry(position)) {
            throw new Obstacle("has a try block");
        }
        switch (instruction.opcode().kind()) {
            case BRANCH -> branch((BranchInstruction) instruction, frame);
            case TABLE_SWITCH -> {
                var table = (TableSwitchInstruction) instruction;
                select(table.cases(), code.position(table.defaultTarget()), frame);
            }
            case LOOKUP_SWITCH -> {
                var lookup = (LookupSwitchInstruction) instruction;
                select(lookup.cases(), code.position(lookup.defaultTarget()), frame);
            }
            case RETURN -> finish(instruction.opcode() == Opcode.RETURN ? Symbols.NULL : frame.pop());
            case THROW_EXCEPTION -> Construction.raise(run, frame.pop());
            default -> {
                compute(instruction, frame);
                return true;
            }
        }
        return false;
    }

    private void compute(Instruction instruction, Frame frame) {
        if (instruction instanceof InvokeDynamicInstruction site && Patterns.isSwitch(site)) {
            // A failed `when` clause jumps back here, but only to try the cases after its own.
            noteBound();
        }
        int guards = run.guards().size();
        try {
            Instructions.execute(run, code.linker(), instruction, frame);
        } finally {
            refuseWrappedFailures(guards);
        }
    }

    private void refuseWrappedFailures(int guardsBefore) {
        if (code.isInPattern(position) && run.guards().size() > guardsBefore) {
            throw new Obstacle("matches a record whose accessor can throw");
        }
    }

    private void finish(Symbol value) {
        var join = new Join(run, run.path(), returned);
        result = result == null ? value : join.of(value, result);
        returned = join.path();
    }

    private void branch(BranchInstruction instruction, Frame frame) {
        int target = code.position(instruction.target());
        if (instruction.opcode() == Opcode.GOTO || instruction.opcode() == Opcode.GOTO_W) {
            jump(target, run.path(), frame);
            return;
        }
        Expr taken = Comparisons.jumps(instruction.opcode(), frame);
        if (taken.isKnown() && isLoopExit(target)) {
            noteBound();
            taken = Exprs.of(taken.bits() != 0);
        }
        jump(target, run.pathWhere(taken), frame.copy());
        jump(position + 1, run.pathUnless(taken), frame);
    }

    private boolean isLoopExit(int target) {
        Loop loop = code.loopAround(position);
        return loop != null && (code.leaves(loop, target) || code.leaves(loop, position + 1));
    }

    private void noteBound() {
        Loop loop = code.loopAround(position);
        if (loop != null) {
            bounded.set(loop.head());
        }
    }

    private void select(List<SwitchCase> cases, int defaultTarget, Frame frame) {
        Expr key = frame.popNumber();
        List<SwitchCase> tested = cases;
        int otherwise = defaultTarget;
        if (isExhaustive(cases, key)) {
            tested = cases.subList(0, cases.size() - 1);
            otherwise = code.position(cases.getLast().target());
        }
        Condition unmatched = run.path();
        for (SwitchCase option : tested) {
            Expr matches = Exprs.with(key, Op.EQUAL, option.caseValue());
            jump(code.position(option.target()), run.pathWhere(matches), frame.copy());
            unmatched = run.conditions.and(unmatched, run.pathUnless(matches));
        }
        jump(otherwise, unmatched, frame);
    }

    /// Whether the cases, which are sorted, name every ordinal of an enum.
    private boolean isExhaustive(List<SwitchCase> cases, Expr key) {
        return run.isBelow(key, cases.size())
                && !cases.isEmpty()
                && cases.getFirst().caseValue() == 0
                && cases.getLast().caseValue() == cases.size() - 1;
    }

    private void jump(int target, Condition path, Frame frame) {
        if (!run.isPossible(path)) {
            return;
        }
        long turn = target > position ? turn(target) : turnAfterLoop(target);
        Branch earlier = waiting.get(turn);
        Condition joined = path;
        if (earlier != null) {
            var join = new Join(run, path, earlier.path());
            frame.merge(join, earlier.frame());
            joined = join.path();
        }
        waiting.put(turn, new Branch(target, joined, frame));
    }

    private static long turn(int position) {
        return (long) position << Integer.SIZE;
    }

    /// Between the loop's last instruction and the next, and there before any loop around it.
    private long turnAfterLoop(int head) {
        Loop loop = code.loopAround(head);
        return turn(loop == null ? position : Math.max(position, loop.end())) + Integer.MAX_VALUE - head;
    }
}
