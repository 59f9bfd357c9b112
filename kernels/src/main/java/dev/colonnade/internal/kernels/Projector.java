package dev.colonnade.internal.kernels;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.Gather;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.loop.Loop;
import dev.colonnade.internal.kernels.loop.Write;
import dev.colonnade.internal.memory.Bitmaps;
import dev.colonnade.internal.memory.Resource;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Runs a program into new batches.
///
/// With a filter it takes three steps, since vector units compact lanes slowly: one loop marks the rows to keep, the
/// columns that the result needs are gathered, and a second loop computes the result for just those rows.
public final class Projector implements Resource {
    private final Program program;
    private final KernelContext context;
    private final @Nullable Kernel filter;
    private final BitSet resultColumns;
    private final Evaluator results;
    private int[] positions = {};

    public Projector(Program program, KernelContext context) {
        this.program = program;
        this.context = context;
        boolean filters = !program.keep().isTrue();
        var mark = new Write.Store(program.keep(), DataType.BOOLEAN, 0);
        filter = filters ? new Kernel(new Loop.Scan(program.fault(), Exprs.TRUE, List.of(mark)), context) : null;

        UnaryOperator<Expr> kept = Graphs.assuming(program.keep());
        List<Value.Leaf> leaves = program.result().leaves().stream()
                .map(leaf -> new Value.Leaf(leaf.type(), kept.apply(leaf.expr()), kept.apply(leaf.present())))
                .toList();
        resultColumns = Graphs.columns(program.result().map(kept).exprs());
        results = new Evaluator(leaves, filters ? Exprs.FALSE : program.fault(), context);
    }

    /// The kept rows' results, which may be none, in one batch. For a program that may compute long strings, use
    /// [#results].
    ///
    /// @throws UserCodeException if a row faults
    public Batch project(Batch input) {
        try (Evaluation evaluation = evaluate(input)) {
            return evaluation.whole();
        }
    }

    /// The results for a batch of any length, which the reader outlives. Batches end early where they have computed
    /// about [MemoryBudget#batchBytes] of text.
    ///
    /// If a row faults, the reader gives the results before that row and then throws, since `take` may be satisfied
    /// first and using them may fault too.
    public BatchReader results(Batch input) {
        // Only whole chunks stay resident on a device, so they are offered before they are sliced.
        Evaluation whole = input.rows() > Batch.MAX_ROWS ? evaluateOnDevice(input) : null;
        return whole != null ? whole : new Results(input.slices());
    }

    /// Lends each batch of the [#results] to `consumer`.
    public void projectInto(Batch input, Consumer<Batch> consumer) {
        try (BatchReader results = results(input)) {
            results.forEach(consumer);
        }
    }

    private final class Results implements BatchReader {
        private final BatchReader inputs;
        private @Nullable Evaluation current;
        private @Nullable UserCodeException fault;

        Results(BatchReader inputs) {
            this.inputs = inputs;
        }

        @Override
        public @Nullable Batch next() {
            while (true) {
                Batch results = current == null ? null : current.next();
                if (results != null) {
                    return results;
                }
                closeCurrent();
                if (fault != null) {
                    throw fault;
                }
                try (Batch input = inputs.next()) {
                    if (input == null) {
                        return null;
                    }
                    current = evaluateUntilFault(input);
                }
            }
        }

        private Evaluation evaluateUntilFault(Batch input) {
            Evaluation all = tryEvaluate(input);
            if (all != null) {
                return all;
            }
            RowFault first = program.firstFault(input);
            fault = first.exception();
            if (first.row() == 0) {
                throw fault;
            }
            try (Batch before = input.slice(0, first.row())) {
                return evaluate(before);
            }
        }

        private void closeCurrent() {
            if (current != null) {
                current.close();
                current = null;
            }
        }

        @Override
        public void close() {
            closeCurrent();
            inputs.close();
        }
    }

    private Evaluation evaluate(Batch input) {
        Evaluation evaluation = tryEvaluate(input);
        if (evaluation == null) {
            throw program.firstFault(input).exception();
        }
        return evaluation;
    }

    /// Null if a row faults.
    private @Nullable Evaluation tryEvaluate(Batch input) {
        Evaluation fromDevice = evaluateOnDevice(input);
        return fromDevice != null ? fromDevice : evaluateOnCpu(input);
    }

    private @Nullable Evaluation evaluateOnDevice(Batch input) {
        return context.placement().hasDevice()
                ? results.evaluateOnDevice(input, program).orElse(null)
                : null;
    }

    private @Nullable Evaluation evaluateOnCpu(Batch input) {
        if (filter == null) {
            return results.evaluate(input);
        }
        int rows = input.rows();
        try (var marks = FixedColumn.allocate(DataType.BOOLEAN, rows, context.memory())) {
            if (filter.run(input, marks.values()) != Loop.NO_FAULT) {
                return null;
            }
            if (Bitmaps.count(marks.values(), rows) == rows) {
                return results.evaluate(input);
            }
            positions = positions.length < rows ? new int[rows] : positions;
            int count = Bitmaps.positions(marks.values(), rows, positions);
            try (Batch needed = input.prune(resultColumns);
                    Batch kept = Gather.rows(needed, positions, count, context.memory())) {
                return results.evaluate(kept);
            }
        }
    }

    @Override
    public void close() {
        if (filter != null) {
            filter.close();
        }
        results.close();
    }
}
