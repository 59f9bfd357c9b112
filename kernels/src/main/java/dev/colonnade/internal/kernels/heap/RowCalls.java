package dev.colonnade.internal.kernels.heap;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.ColumnBuilder;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.FixedColumnBuilder;
import dev.colonnade.internal.column.ObjectColumnBuilder;
import dev.colonnade.internal.column.StringColumnBuilder;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.expr.Interpreter;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.kernels.codegen.CallRenderer;
import dev.colonnade.internal.kernels.codegen.CompiledCalls;
import dev.colonnade.internal.kernels.tier.Tiering;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Computes some expressions row by row: in the interpreter while the rows are few, and then in generated code. They
/// advance together, so that a call that several of them share runs once per row.
final class RowCalls {
    /// Short calls get a method compiled sooner: see [dev.colonnade.internal.kernels.codegen.CompiledLoop].
    private static final int ROWS_PER_CALL = 256;

    private final @Nullable Prelude prelude;
    private final List<Expr> exprs;
    private final Tiering tiering;
    private final CallRenderer.@Nullable Rendered rendered;
    private final boolean hasUnboundedCall;
    private final Interpreter interpreter = new Interpreter();
    private @Nullable CompiledCalls compiled;

    RowCalls(List<Expr> exprs, Tiering tiering, MemoryBudget memory) {
        this.prelude = CallRenderer.isTooLong(exprs) ? new Prelude(exprs, tiering, memory) : null;
        this.exprs = prelude == null ? exprs : prelude.remainder();
        this.tiering = tiering;
        this.rendered = CallRenderer.render(this.exprs).orElse(null);
        this.hasUnboundedCall = hasUnboundedCall(exprs);
    }

    static boolean hasUnboundedCall(List<Expr> exprs) {
        return Graphs.ordered(exprs).stream()
                .anyMatch(node -> node.op() == Op.CALL && node.heapFunction().isUnbounded());
    }

    /// Appends each expression's values to its builder, and stops early once the builders hold more than `maxText`
    /// bytes of text.
    ///
    /// @return how many rows it appended
    int append(Batch input, ColumnBuilder[] results, long maxText) {
        if (prelude == null) {
            call(input.columns(), input.rows(), results, maxText);
        } else {
            input.forEachSlice(slice -> {
                try (Batch extended = prelude.extend(slice)) {
                    call(extended.columns(), extended.rows(), results, maxText);
                }
            });
        }
        return results[0].length();
    }

    private void call(List<Column> inputs, int rows, ColumnBuilder[] results, long maxText) {
        if (rendered == null) {
            interpret(inputs, rows, results, maxText);
            return;
        }
        Column[] read = rendered.columns().stream().map(inputs::get).toArray(Column[]::new);
        // The interpreter remembers what an unbounded call gave for each entry of a dictionary.
        boolean remembers = hasUnboundedCall && Stream.of(read).anyMatch(DictionaryColumn.class::isInstance);
        if (remembers || (compiled == null && !tiering.compiles(rendered.source(), rows, rendered.operations()))) {
            interpret(inputs, rows, results, maxText);
            return;
        }
        compiled = compiled != null ? compiled : rendered.compile();
        Expr[] known = rendered.known().toArray(Expr[]::new);
        for (int from = 0; from < rows && text(results) <= maxText; from += ROWS_PER_CALL) {
            compiled.run(read, known, results, from, Math.min(rows, from + ROWS_PER_CALL), maxText);
        }
    }

    private static long text(ColumnBuilder[] results) {
        long bytes = 0;
        for (ColumnBuilder builder : results) {
            bytes += builder instanceof StringColumnBuilder strings ? strings.size() : 0;
        }
        return bytes;
    }

    private void interpret(List<Column> inputs, int rows, ColumnBuilder[] results, long maxText) {
        Interpreter.Node[] nodes = exprs.stream().map(interpreter::node).toArray(Interpreter.Node[]::new);
        interpreter.bind(inputs);
        for (int row = 0; row < rows && text(results) <= maxText; row++) {
            interpreter.moveTo(row);
            for (int index = 0; index < nodes.length; index++) {
                Interpreter.Node node = nodes[index];
                switch (results[index]) {
                    case FixedColumnBuilder fixed -> fixed.appendBits(node.bits());
                    case StringColumnBuilder strings ->
                        strings.append(node.object() instanceof String text ? text : "");
                    default -> ((ObjectColumnBuilder) results[index]).append(node.object());
                }
            }
        }
    }
}
