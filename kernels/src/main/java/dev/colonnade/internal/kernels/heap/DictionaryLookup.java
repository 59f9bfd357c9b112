package dev.colonnade.internal.kernels.heap;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.column.StringInterner;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.kernels.tier.Tiering;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An expression of one dictionary column, computed once per entry and then looked up by code.
final class DictionaryLookup implements Resource {
    private static final int NONE = -1;

    /// The expression without its calls' conditions, which may read other columns.
    private final Expr unconditional;

    private final int column;
    private final MemoryBudget memory;

    private @Nullable StringColumn entries;
    private @Nullable Column table;

    DictionaryLookup(Expr expr, MemoryBudget memory) {
        this.unconditional =
                Graphs.transformation(DictionaryLookup::withoutCondition).apply(expr);
        List<Expr> inputs = Graphs.ordered(List.of(unconditional)).stream()
                .filter(Expr::readsInput)
                .toList();
        boolean oneColumn = !inputs.isEmpty()
                && inputs.stream().allMatch(input -> input.op() == Op.COLUMN && input.sameAs(inputs.getFirst()));

        this.column = oneColumn && !RowCalls.hasUnboundedCall(List.of(unconditional))
                ? inputs.getFirst().index()
                : NONE;
        this.memory = memory;
    }

    private static Expr withoutCondition(Expr node) {
        return node.op() == Op.CALL ? Exprs.withCondition(node, Exprs.TRUE) : node;
    }

    DictionaryColumn dictionary(List<Column> inputs) {
        return (DictionaryColumn) inputs.get(column);
    }

    /// The result for each entry, borrowed until the next call. Null if the column has no dictionary, or if the
    /// results would be much larger than it.
    @Nullable
    Column table(List<Column> inputs) {
        if (column == NONE || !(inputs.get(column) instanceof DictionaryColumn dictionary)) {
            return null;
        }
        if (!dictionary.entries().equals(entries)) {
            close();
            table = tabulate(dictionary.entries());
            entries = dictionary.entries();
        }
        return table;
    }

    private @Nullable Column tabulate(StringColumn strings) {
        long maxText = memory.batchBytes() + 2 * strings.bytes();
        try (var perEntry = new HeapColumns(List.of(unconditional), Tiering.adaptive(), memory);
                Batch results =
                        perEntry.computeSome(Collections.nCopies(column + 1, strings), strings.length(), maxText)) {
            if (results.rows() < strings.length()) {
                return null;
            }
            return unconditional.type() == Type.STRING
                    ? StringInterner.toDictionary(results.column(0), memory)
                    : results.column(0).withoutValidity();
        }
    }

    @Override
    public void close() {
        entries = null;
        if (table != null) {
            table.close();
            table = null;
        }
    }
}
