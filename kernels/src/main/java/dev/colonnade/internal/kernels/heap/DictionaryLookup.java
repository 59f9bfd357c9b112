package dev.colonnade.internal.kernels.heap;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.Gather;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.column.StringInterner;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.kernels.tier.Tiering;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Resource;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An expression of one dictionary column, computed once per entry and then looked up by code.
final class DictionaryLookup implements Resource {
    private static final int NONE = -1;

    /// Fewer ints than this stay in the cache as they are.
    private static final int MANY_ENTRIES = 1 << 17;

    /// The expression without its calls' conditions, which may read other columns.
    private final Expr unconditional;

    private final int column;
    private final MemoryBudget memory;

    private @Nullable StringColumn entries;
    private @Nullable Column table;

    /// The table again, if it has many ints and all are small, as lengths and comparisons are.
    private byte @Nullable [] narrow;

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
            narrow = table == null ? null : narrowed(table);
            entries = dictionary.entries();
        }
        return table;
    }

    /// The rows of the last [#table] for some codes.
    Column pick(int[] codes, int rows) {
        byte[] bytes = narrow;
        if (bytes == null) {
            return Gather.rows(requireNonNull(table), codes, rows, memory);
        }
        var picked = FixedColumn.allocate(DataType.INT, rows, memory);
        long target = picked.values();
        for (int row = 0; row < rows; row++) {
            OffHeap.putInt(target + 4L * row, bytes[codes[row]]);
        }
        return picked;
    }

    private static byte @Nullable [] narrowed(Column table) {
        if (!(table instanceof FixedColumn ints && ints.type() == DataType.INT && ints.length() >= MANY_ENTRIES)) {
            return null;
        }
        byte[] bytes = new byte[ints.length()];
        for (int entry = 0; entry < bytes.length; entry++) {
            int value = OffHeap.getInt(ints.values() + 4L * entry);
            bytes[entry] = (byte) value;
            if (bytes[entry] != value) {
                return null;
            }
        }
        return bytes;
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
