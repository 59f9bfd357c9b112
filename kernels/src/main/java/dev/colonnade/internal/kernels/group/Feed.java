package dev.colonnade.internal.kernels.group;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DataType;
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
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Resource;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// The loop that folds the pairs of one program into a table's accumulators.
final class Feed implements Resource {
    private static final DenseIndex ONE_SLOT = new DenseIndex(List.of());

    private final Program program;
    private final List<Expr> key;
    private final Update update;
    private final boolean treatsFirstRowApart;
    private final KernelContext context;
    private int[] slots = {};

    /// A table that is drained and filled again may go back and forth between routes, so each keeps its kernel.
    private final Map<Route, Compiled> compiled = new EnumMap<>(Route.class);

    private enum Route {
        HASHED,
        DENSE,
        /// Every row has the same key, so the accumulator can stay in registers.
        ONE_GROUP,
        /// Likewise, and a row has reached it, so nothing need be computed in case a row is the first.
        STARTED
    }

    private record Compiled(GroupIndex index, Loop.Fold fold, Kernel kernel) {}

    /// @param program gives pairs whose keys have no strings or objects
    /// @param update what a pair's value does to its accumulator
    Feed(Program program, Function<Value, Update> update, KernelContext context) {
        List<Value> pair = ((Value.Struct) program.result()).fields();
        this.program = program;
        this.key = Fields.ofKey(pair.getFirst());
        this.update = update.apply(pair.getLast());
        this.treatsFirstRowApart = this.update.treatsFirstRowApart();
        this.context = context;
    }

    List<Expr> key() {
        return key;
    }

    /// Bounds on the keys that `input` gives.
    List<Range> ranges(Batch input) {
        return Lists.map(key, new Ranges(input)::of);
    }

    /// @param index has a slot for every key of `input`
    /// @throws UserCodeException if a row faults
    void fold(Batch input, GroupIndex index, Accumulators accumulators) {
        if (index instanceof HashIndex hashed) {
            try (FixedColumn slots = slots(input, hashed);
                    Batch withSlots = input.with(List.of(slots))) {
                accumulators.extendTo(hashed.size());
                run(withSlots, compiledFor(Route.HASHED, index, input.width()), accumulators, 0);
            }
        } else {
            foldDense(input, (DenseIndex) index, accumulators);
        }
    }

    private FixedColumn slots(Batch input, HashIndex index) {
        int rows = input.rows();
        slots = slots.length < rows ? new int[rows] : slots;
        index.add(input, slots);
        var column = FixedColumn.allocate(DataType.INT, rows, context.memory());
        MemorySegment.copy(slots, 0, OffHeap.MEMORY, ValueLayout.JAVA_INT_UNALIGNED, column.values(), rows);
        return column;
    }

    private void foldDense(Batch input, DenseIndex index, Accumulators accumulators) {
        int slot = accumulators.count() == 1 ? 0 : index.onlySlot(ranges(input));
        if (slot < 0) {
            run(input, compiledFor(Route.DENSE, index, input.width()), accumulators, 0);
        } else {
            Route route = treatsFirstRowApart && accumulators.isOccupied(slot) ? Route.STARTED : Route.ONE_GROUP;
            run(input, compiledFor(route, ONE_SLOT, input.width()), accumulators, slot);
        }
    }

    private Compiled compiledFor(Route route, GroupIndex index, int columns) {
        Compiled last = compiled.get(route);
        if (last != null && last.index().equals(index)) {
            return last;
        }
        if (last != null) {
            last.kernel().close();
        }
        Update step = route == Route.STARTED ? update.afterFirstRow() : update;
        var fold = new Loop.Fold(
                program.fault(), program.keep(), index.slot(key, columns), Guard.anyFails(step.guards()), step.next());
        var next = new Compiled(index, fold, new Kernel(fold, context));
        compiled.put(route, next);
        return next;
    }

    /// @param first the accumulator that the loop takes for slot 0
    private void run(Batch input, Compiled loop, Accumulators accumulators, int first) {
        int row = loop.kernel().run(input, accumulators.address(first));
        if (row == Loop.NO_FAULT) {
            return;
        }
        var interpreter = new Interpreter();
        interpreter.bind(input.columns());
        interpreter.moveTo(row);
        throw RowFault.raise(program.guards(), interpreter).orElseGet(() -> {
            int slot = (int) interpreter.node(loop.fold().slot()).bits();
            interpreter.setState(loop.fold().layout().read(accumulators.address(first + slot)));
            return RowFault.raise(update.guards(), interpreter).orElseThrow();
        });
    }

    @Override
    public void close() {
        compiled.values().forEach(loop -> loop.kernel().close());
    }
}
