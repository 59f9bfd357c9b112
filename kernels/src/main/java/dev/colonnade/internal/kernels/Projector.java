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
import java.util.Optional;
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

    /// The results of the rows up to a fault, which comes with them so that `take` can be satisfied first.
    public record Output(Batch batch, @Nullable UserCodeException fault) {}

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

    /// The kept rows' results, which may be none, in the columns of the program's result.
    ///
    /// @throws UserCodeException if a row faults
    public Batch project(Batch input) {
        Batch output = tryProject(input);
        if (output == null) {
            throw program.firstFault(input).exception();
        }
        return output;
    }

    /// The results for a batch of any length, which the reader outlives. If a row faults, it gives the results before
    /// that row and then throws, since `take` may be satisfied first and using them may fault too.
    public BatchReader results(Batch input) {
        try (Batch whole = projectChunkOnDevice(input).orElse(null)) {
            return whole != null ? whole.slices() : new Results(input.slices());
        }
    }

    /// Lends each batch of the [#results] to `consumer`.
    public void projectInto(Batch input, Consumer<Batch> consumer) {
        try (BatchReader results = results(input)) {
            results.forEach(consumer);
        }
    }

    private final class Results implements BatchReader {
        private final BatchReader inputs;
        private @Nullable UserCodeException fault;

        Results(BatchReader inputs) {
            this.inputs = inputs;
        }

        @Override
        public @Nullable Batch next() {
            while (fault == null) {
                try (Batch input = inputs.next()) {
                    if (input == null) {
                        return null;
                    }
                    Output output = projectUntilFault(input);
                    fault = output.fault();
                    if (output.batch().rows() > 0) {
                        return output.batch();
                    }
                    output.batch().close();
                }
            }
            throw fault;
        }

        @Override
        public void close() {
            inputs.close();
        }
    }

    public Output projectUntilFault(Batch input) {
        Batch output = tryProject(input);
        if (output != null) {
            return new Output(output, null);
        }
        RowFault fault = program.firstFault(input);
        if (fault.row() == 0) {
            throw fault.exception();
        }
        try (Batch before = input.slice(0, fault.row())) {
            return new Output(project(before), fault.exception());
        }
    }

    /// The results for a batch that is too long for the CPU's loops, if the device should take it and no row
    /// faults. Only whole chunks stay resident, so they are not sliced first.
    public Optional<Batch> projectChunkOnDevice(Batch input) {
        return input.rows() > Batch.MAX_ROWS ? projectOnDevice(input) : Optional.empty();
    }

    private Optional<Batch> projectOnDevice(Batch input) {
        return context.placement().hasDevice() ? results.evaluateOnDevice(input, program) : Optional.empty();
    }

    private @Nullable Batch tryProject(Batch input) {
        Optional<Batch> fromDevice = projectOnDevice(input);
        return fromDevice.isPresent() ? fromDevice.get() : projectOnCpu(input);
    }

    private @Nullable Batch projectOnCpu(Batch input) {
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
