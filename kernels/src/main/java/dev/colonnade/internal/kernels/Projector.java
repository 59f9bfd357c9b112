package dev.colonnade.internal.kernels;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.Gather;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.memory.Resource;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Runs a program into new batches.
///
/// With a filter it takes three steps, since vector units compact lanes slowly: one loop marks the rows to keep, the
/// columns that the result needs are gathered, and a second loop computes the result for just those rows.
public final class Projector implements Resource {
    private static final int ENOUGH_ROWS = Batch.MAX_ROWS / 4;

    private final Program program;
    private final KernelContext context;
    private final @Nullable RowSelector selector;
    private final @Nullable Passthrough passthrough;
    private @Nullable Evaluator evaluator;
    private int[] selected = {};

    public Projector(Program program, KernelContext context) {
        this(program, null, context);
    }

    public Projector(Program program, @Nullable Sieve sieve, KernelContext context) {
        this.program = program;
        this.context = context;
        boolean filters = !program.keep().isTrue() || sieve != null;
        selector = filters ? new RowSelector(program, sieve, context) : null;

        passthrough = filters ? null : Passthrough.of(program);
    }

    private Evaluator evaluator() {
        if (evaluator == null) {
            UnaryOperator<Expr> kept = Graphs.assuming(program.keep());
            List<Value.Leaf> leaves = Lists.map(
                    program.result().leaves(),
                    leaf -> new Value.Leaf(leaf.type(), kept.apply(leaf.expr()), kept.apply(leaf.present())));
            evaluator = new Evaluator(leaves, selector != null ? Exprs.FALSE : program.fault(), context);
        }
        return evaluator;
    }

    /// The kept rows' results, which may be none, in one batch. For a program that may compute long strings, use
    /// [#results].
    ///
    /// @throws UserCodeException if a row faults
    public Batch project(Batch input) {
        Batch passed = passthrough == null ? null : passthrough.apply(input);
        if (passed != null) {
            return passed;
        }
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
        try (Batch passed = passthrough == null ? null : passthrough.apply(input)) {
            if (passed != null) {
                return passed.slices();
            }
        }
        // Only whole chunks stay resident on a device, so they are offered before they are sliced.
        Evaluation whole = input.rows() > Batch.MAX_ROWS ? evaluateOnDevice(input) : null;
        return whole != null ? whole : new Results(input.share());
    }

    /// Lends each batch of the [#results] to `consumer`.
    public void projectInto(Batch input, Consumer<Batch> consumer) {
        try (BatchReader results = results(input)) {
            results.forEach(consumer);
        }
    }

    private final class Results implements BatchReader {
        private final Batch whole;
        private int from;
        private @Nullable Evaluation current;
        private @Nullable UserCodeException fault;

        Results(Batch whole) {
            this.whole = whole;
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
                if (from == whole.rows()) {
                    return null;
                }
                current = selector != null && whole.rows() > Batch.MAX_ROWS
                        ? selectFromSlices(selector)
                        : evaluateSlice();
            }
        }

        private Batch nextSlice() {
            return whole.slice(from, Math.min(Batch.MAX_ROWS, whole.rows() - from));
        }

        private Evaluation evaluateSlice() {
            try (Batch slice = nextSlice()) {
                from += slice.rows();
                return evaluateUntilFault(slice);
            }
        }

        /// Goes on while the slices keep few rows, since every batch costs each later step some microseconds.
        private Evaluation selectFromSlices(RowSelector rows) {
            selected = selected.length == 0 ? new int[Batch.MAX_ROWS] : selected;
            int first = from;
            int count = 0;
            while (from < whole.rows() && count <= ENOUGH_ROWS) {
                try (Batch slice = nextSlice()) {
                    int kept = rows.select(slice);
                    if (kept == slice.rows() && from == first) {
                        from += kept;
                        return evaluateKept(slice);
                    }
                    if (kept == RowSelector.FAULT || kept == slice.rows() || count + kept > Batch.MAX_ROWS) {
                        break;
                    }
                    int[] positions = rows.positions();
                    for (int index = 0; index < kept; index++) {
                        selected[count + index] = from + positions[index];
                    }
                    count += kept;
                    from += slice.rows();
                }
            }
            return from == first ? evaluateSlice() : evaluateKept(whole, selected, count);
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
            whole.close();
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
                ? evaluator().evaluateOnDevice(input, program).orElse(null)
                : null;
    }

    private @Nullable Evaluation evaluateOnCpu(Batch input) {
        if (selector == null) {
            return evaluator().evaluate(input);
        }
        int count = selector.select(input);
        if (count == RowSelector.FAULT) {
            return null;
        }
        return count == input.rows() ? evaluateKept(input) : evaluateKept(input, selector.positions(), count);
    }

    private Evaluation evaluateKept(Batch input, int[] positions, int count) {
        try (Batch needed = input.prune(evaluator().inputColumns());
                Batch kept = Gather.rows(needed, positions, count, context.memory())) {
            return evaluateKept(kept);
        }
    }

    /// The selector has seen to it that no row faults.
    private Evaluation evaluateKept(Batch kept) {
        return requireNonNull(evaluator().evaluate(kept));
    }

    @Override
    public void close() {
        if (selector != null) {
            selector.close();
        }
        if (evaluator != null) {
            evaluator.close();
        }
    }
}
