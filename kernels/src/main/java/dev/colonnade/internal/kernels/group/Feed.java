package dev.colonnade.internal.kernels.group;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.Range;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Guard;
import dev.colonnade.internal.expr.Interpreter;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.Kernel;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.RowFault;
import dev.colonnade.internal.kernels.loop.Loop;
import dev.colonnade.internal.kernels.loop.LoopInterpreter;
import dev.colonnade.internal.memory.Resource;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The loop that folds the pairs of one program into a table's accumulators.
final class Feed implements Resource {
    private final Program program;
    private final List<Expr> key;
    private final Update update;
    private final KernelContext context;
    private @Nullable Compiled compiled;

    private record Compiled(GroupIndex index, Loop.Fold fold, Kernel kernel) {}

    /// @param program gives pairs whose keys have no strings or objects
    /// @param update what a pair's value does to its accumulator
    Feed(Program program, Function<Value, Update> update, KernelContext context) {
        List<Value> pair = ((Value.Struct) program.result()).fields();
        this.program = program;
        this.key = Fields.ofKey(pair.getFirst());
        this.update = update.apply(pair.getLast());
        this.context = context;
    }

    List<Expr> key() {
        return key;
    }

    /// Bounds on the keys that `input` gives.
    List<Range> ranges(Batch input) {
        return key.stream().map(new Ranges(input)::of).toList();
    }

    /// @param index has a slot for every key of `input`
    /// @throws UserCodeException if a row faults
    void fold(Batch input, GroupIndex index, Accumulators accumulators) {
        if (index instanceof HashIndex hashed) {
            try (FixedColumn slots = hashed.lookUp(input);
                    Batch withSlots = input.with(List.of(slots))) {
                accumulators.extendTo(hashed.size());
                run(withSlots, compiledFor(index, input.width()), accumulators);
            }
        } else {
            run(input, compiledFor(index, input.width()), accumulators);
        }
    }

    private Compiled compiledFor(GroupIndex index, int columns) {
        if (compiled == null || !compiled.index().equals(index)) {
            close();
            var fold = new Loop.Fold(
                    program.fault(),
                    program.keep(),
                    index.slot(key, columns),
                    Guard.anyFails(update.guards()),
                    update.next());
            compiled = new Compiled(index, fold, new Kernel(fold, context));
        }
        return compiled;
    }

    private void run(Batch input, Compiled loop, Accumulators accumulators) {
        int row = loop.kernel().run(input, accumulators.address(0));
        if (row == Loop.NO_FAULT) {
            return;
        }
        var interpreter = new Interpreter();
        interpreter.bind(input.columns());
        interpreter.moveTo(row);
        throw RowFault.raise(program.guards(), interpreter).orElseGet(() -> {
            int slot = (int) interpreter.node(loop.fold().slot()).bits();
            interpreter.setState(LoopInterpreter.readState(loop.fold(), accumulators.address(slot)));
            return RowFault.raise(update.guards(), interpreter).orElseThrow();
        });
    }

    @Override
    public void close() {
        if (compiled != null) {
            compiled.kernel().close();
            compiled = null;
        }
    }
}
