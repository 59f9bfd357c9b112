package dev.colonnade.internal.kernels.offload;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.kernels.device.Device;
import dev.colonnade.internal.kernels.device.Wave;
import dev.colonnade.internal.kernels.heap.HeapColumns;
import dev.colonnade.internal.kernels.loop.Hoisting;
import dev.colonnade.internal.kernels.loop.InputLayout;
import dev.colonnade.internal.kernels.tier.Tiering;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.memory.Scope;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Brings batches to the device for some expressions. Calls on strings and objects stay on the host, and the device
/// gets their results: for a dictionary column, as its codes and a table.
public final class Launcher implements Resource {
    private final List<Expr> exprs;
    private final Workload workload;
    private final InputLayout layout;
    private final Placement placement;
    private final MemoryBudget memory;
    private @Nullable Specialized specialized;

    private record Specialized(UnaryOperator<Expr> rewrite, HeapColumns heap) {}

    /// Something to do on a device.
    @FunctionalInterface
    public interface Work<R> {
        /// @param rewrite turns each of the launcher's expressions into its form for the wave
        Optional<R> run(Device device, UnaryOperator<Expr> rewrite, Wave wave);
    }

    /// @param extraNanosPerRow what a core would spend on a row besides the expressions
    /// @param resultBytesPerRow what comes back from the device
    public Launcher(
            List<Expr> exprs,
            double extraNanosPerRow,
            double resultBytesPerRow,
            Placement placement,
            MemoryBudget memory) {
        this.exprs = exprs;
        this.workload = Workload.of(exprs, extraNanosPerRow, resultBytesPerRow);
        this.layout = new InputLayout(exprs);
        this.placement = placement;
        this.memory = memory;
    }

    /// Whether the batch should go to the device. Ask once for each.
    public boolean accepts(Batch batch) {
        return placement.accepts(workload, batch);
    }

    /// Whether two batches can be in one wave.
    boolean areAlike(Batch first, Batch second) {
        return workload.columns().stream().allMatch(index -> areAlike(first.column(index), second.column(index)));
    }

    private static boolean areAlike(Column first, Column second) {
        return first.getClass() == second.getClass()
                && Workload.sent(first).type() == Workload.sent(second).type();
    }

    /// The bytes that a batch ties up on the host until its wave has run.
    long hostBytes(Batch batch) {
        long computed = workload.shape().contains(Op.CALL) || workload.shape().contains(Op.THROWS)
                ? (long) Long.BYTES * batch.rows()
                : 0;
        return computed
                + batch.columns().stream()
                        .filter(column -> !column.isCached())
                        .mapToLong(Column::bytes)
                        .sum();
    }

    /// The result of `work` on batches that [#areAlike], or nothing if the CPU has to take them: a row faulted, or the
    /// device failed and is not required.
    public <R> Optional<R> launch(List<Batch> batches, Work<R> work) {
        Specialized current = specializedFor(batches);
        return placement.attempt(batches.stream().mapToLong(Batch::rows).sum(), device -> {
            try (var scope = new Scope()) {
                var wave = new Wave(batches.stream()
                        .map(batch -> piece(batch, current.heap(), scope))
                        .toList());
                return work.run(device, current.rewrite(), wave);
            }
        });
    }

    private Specialized specializedFor(List<Batch> batches) {
        for (Batch batch : batches) {
            if (layout.update(batch.columns())) {
                close();
            }
        }
        if (specialized == null) {
            UnaryOperator<Expr> specialize = layout.specialization();
            var hoisting =
                    new Hoisting(HeapColumns::isNeededFor, batches.getFirst().width());
            UnaryOperator<Expr> rewrite = expr -> hoisting.rewrite(specialize.apply(expr));
            exprs.stream().map(specialize).forEach(hoisting::rewrite);
            specialized = new Specialized(rewrite, new HeapColumns(hoisting.hoisted(), Tiering.adaptive(), memory));
        }
        return specialized;
    }

    private static Wave.Piece piece(Batch batch, HeapColumns heap, Scope scope) {
        Map<Integer, FixedColumn> tables = new HashMap<>();
        Batch computed = scope.add(heap.compute(batch.columns(), batch.rows(), (index, dictionary, table) -> {
            tables.put(batch.width() + index, scope.add(((FixedColumn) table).share()));
            return dictionary.codes().share();
        }));
        return new Wave.Piece(
                batch.rows(),
                Stream.concat(batch.columns().stream(), computed.columns().stream())
                        .toList(),
                tables);
    }

    @Override
    public void close() {
        if (specialized != null) {
            specialized.heap().close();
            specialized = null;
        }
    }
}
