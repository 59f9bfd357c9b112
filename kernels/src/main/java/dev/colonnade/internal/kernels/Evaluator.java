package dev.colonnade.internal.kernels;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.loop.InputLayout;
import dev.colonnade.internal.kernels.loop.Loop;
import dev.colonnade.internal.kernels.loop.Write;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.memory.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Computes columns from a batch, row for row. Columns that are only passed on are shared, not copied.
final class Evaluator implements Resource {
    private final List<Value.Leaf> leaves;
    private final Expr fault;
    private final KernelContext context;
    private final InputLayout layout;
    private @Nullable Plan plan;

    Evaluator(List<Value.Leaf> leaves, Expr fault, KernelContext context) {
        this.leaves = leaves;
        this.fault = fault;
        this.context = context;
        List<Expr> exprs = new ArrayList<>(List.of(fault));
        leaves.forEach(leaf -> Collections.addAll(exprs, leaf.expr(), leaf.present()));
        this.layout = new InputLayout(exprs);
    }

    BitSet inputColumns() {
        return layout.used();
    }

    /// A column for each leaf, or null if a row faulted.
    @Nullable
    Evaluation evaluate(Batch input) {
        return planFor(input).evaluate(input);
    }

    /// A column for each leaf, over the rows of a batch of any length that `program` keeps. Nothing if the CPU
    /// should take the batch, or has to.
    Optional<Evaluation> evaluateOnDevice(Batch input, Program program) {
        return planFor(input).evaluateOnDevice(input, program);
    }

    private Plan planFor(Batch input) {
        if (layout.update(input.columns()) || plan == null) {
            close();
            plan = new Plan(layout.specialization());
        }
        return plan;
    }

    @Override
    public void close() {
        if (plan != null) {
            plan.close();
            plan = null;
        }
    }

    /// The loops for one layout.
    private final class Plan implements Resource {
        private final Scope scope = new Scope();
        private final UnaryOperator<Expr> specialize;
        private final Assembly assembly;
        private final List<Write.Store> stores;
        private final @Nullable Kernel kernel;
        private @Nullable DeviceProjection device;

        Plan(UnaryOperator<Expr> specialize) {
            this.specialize = specialize;
            assembly = scope.add(new Assembly(leaves, specialize, context));
            stores = assembly.stores();
            var scan = new Loop.Scan(specialize.apply(fault), Exprs.TRUE, List.copyOf(stores));
            kernel = stores.isEmpty() && fault.isFalse() ? null : scope.add(new Kernel(scan, context));
        }

        @Nullable
        Evaluation evaluate(Batch input) {
            int rows = input.rows();
            try (Batch stored = Batch.generate(
                    rows,
                    stores.size(),
                    index -> FixedColumn.allocate(stores.get(index).type(), rows, context.memory()))) {
                long[] targets = new long[stores.size()];
                Arrays.setAll(targets, index -> ((FixedColumn) stored.column(index)).values());
                if (kernel != null && kernel.run(input, targets) != Loop.NO_FAULT) {
                    return null;
                }
                return new Evaluation(assembly, input, stored, context.memory());
            }
        }

        Optional<Evaluation> evaluateOnDevice(Batch input, Program program) {
            if (stores.isEmpty() && program.keep().isTrue() && program.guards().isEmpty()) {
                return Optional.empty();
            }
            if (device == null) {
                var scan = new Loop.Scan(program.fault(), program.keep(), storesCallingOnlyIf(program.keep()));
                device = scope.add(new DeviceProjection(scan, assembly.inputColumns(), input.width(), context));
            }
            return device.project(input).map(kept -> {
                try (kept) {
                    return new Evaluation(assembly, kept.input(), kept.stored(), context.memory());
                }
            });
        }

        /// The stores are written for rows that have been filtered, but the host makes a device's calls before that.
        private List<Write> storesCallingOnlyIf(Expr keep) {
            Set<Expr> neededAnyway = Set.copyOf(Graphs.ordered(List.of(specialize.apply(keep))));
            UnaryOperator<Expr> restrict =
                    Graphs.transformation(node -> node.op() == Op.CALL && !neededAnyway.contains(node)
                            ? Exprs.withCondition(node, Exprs.and(keep, node.operand(0)))
                            : node);
            return stores.stream()
                    .<Write>map(store -> store.with(restrict.apply(store.value())))
                    .toList();
        }

        @Override
        public void close() {
            scope.close();
        }
    }
}
