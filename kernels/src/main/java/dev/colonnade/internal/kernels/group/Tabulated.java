package dev.colonnade.internal.kernels.group;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.Range;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.kernels.Kernel;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.kernels.heap.HeapColumns;
import dev.colonnade.internal.kernels.loop.Loop;
import dev.colonnade.internal.kernels.loop.Write;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.memory.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A long computation on one column of 32-bit integers, such as the month of a date. While the column has fewer values
/// than rows, each value's result is computed once and looked up. That also gives the exact range of the results.
final class Tabulated implements Resource {
    /// Looking up takes about as long as this many operations.
    private static final int MIN_OPERATIONS = 8;

    private final int column;
    private final DataType storage;
    private final Kernel kernel;
    private final MemoryBudget memory;
    private @Nullable Table table;

    /// @param entries the result for each of the `arguments`
    @SuppressWarnings("ArrayRecordComponent")
    private record Table(Range arguments, int[] entries, Range results) {}

    /// @param function one that [#suits]
    Tabulated(Expr function, KernelContext context) {
        Expr input = inputs(Graphs.ordered(List.of(function))).getFirst();
        Expr ofFirstColumn = Graphs.substitution(node -> node.readsInput() ? Exprs.column(0, node.storage()) : null)
                .apply(function);
        this.column = input.index();
        this.storage = input.storage();
        this.kernel = new Kernel(
                new Loop.Scan(Exprs.FALSE, Exprs.TRUE, List.of(new Write.Store(ofFirstColumn, DataType.INT, 0))),
                context);
        this.memory = context.memory();
    }

    static boolean suits(Expr function) {
        if (function.type() != Type.INT || function.operands().isEmpty()) {
            return false;
        }
        List<Expr> nodes = Graphs.ordered(List.of(function));
        List<Expr> inputs = inputs(nodes);
        return nodes.stream().filter(node -> !node.operands().isEmpty()).count() >= MIN_OPERATIONS
                && nodes.stream().noneMatch(HeapColumns::isNeededFor)
                && !inputs.isEmpty()
                && inputs.stream().allMatch(input -> isWord(input) && input.sameAs(inputs.getFirst()));
    }

    private static List<Expr> inputs(List<Expr> nodes) {
        return nodes.stream().filter(Expr::readsInput).toList();
    }

    private static boolean isWord(Expr input) {
        return input.op() == Op.COLUMN && (input.storage() == DataType.INT || input.storage() == DataType.DATE);
    }

    /// The results for a batch that has rows, and at most [Batch#MAX_ROWS].
    FixedColumn compute(Batch input) {
        var arguments = (FixedColumn) input.column(column);
        Range needed = arguments.range().orElseThrow();
        if (table == null || !table.arguments().contains(needed)) {
            Range both = table == null ? needed : table.arguments().union(needed);
            Range wanted = both.size() <= input.rows() ? both : needed;
            if (wanted.size() > input.rows()) {
                return computeEach(arguments);
            }
            table = tabulate(wanted);
        }
        return lookUp(arguments, table);
    }

    private FixedColumn computeEach(FixedColumn arguments) {
        try (var scope = new Scope()) {
            FixedColumn results = scope.add(FixedColumn.allocate(DataType.INT, arguments.length(), memory));
            kernel.run(new Batch(arguments.length(), List.of(arguments)), results.values());
            return scope.handOver(results);
        }
    }

    private Table tabulate(Range arguments) {
        int count = (int) arguments.size();
        try (var all = FixedColumn.allocate(storage, count, memory)) {
            for (int row = 0; row < count; row++) {
                OffHeap.putInt(all.values() + 4L * row, (int) arguments.min() + row);
            }
            try (FixedColumn results = computeEach(all)) {
                return new Table(
                        arguments,
                        results.toInts(new int[count]),
                        results.range().orElseThrow());
            }
        }
    }

    private FixedColumn lookUp(FixedColumn arguments, Table table) {
        var results = FixedColumn.allocate(DataType.INT, arguments.length(), memory);
        lookUp(
                arguments.values(),
                arguments.length(),
                (int) table.arguments().min(),
                table.entries(),
                results.values());
        results.assumeRange(table.results());
        return results;
    }

    private static void lookUp(long arguments, int rows, int first, int[] entries, long results) {
        for (int row = 0; row < rows; row++) {
            OffHeap.putInt(results + 4L * row, entries[OffHeap.getInt(arguments + 4L * row) - first]);
        }
    }

    @Override
    public void close() {
        kernel.close();
    }
}
