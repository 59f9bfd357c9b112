package dev.colonnade.internal.kernels.heap;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.collect.Lists;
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
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// An expression of dictionary columns, computed once for each combination of their entries and then looked up by code.
final class DictionaryLookup implements Resource {
    private static final int MAX_COMBINATIONS = 1 << 16;

    /// Fewer ints than this stay in the cache as they are.
    private static final int MANY_ENTRIES = 1 << 17;

    /// The expression without its calls' conditions, which may read other columns.
    private final Expr unconditional;

    /// Those that it reads, or none if it cannot be looked up.
    private final List<Integer> columns;

    private final MemoryBudget memory;
    private List<StringColumn> entries = List.of();
    private @Nullable Column table;
    private int[] codes = {};
    private int[] digits = {};

    /// How many more rows have to come with these entries before a table is worth making, or -1 once that was tried.
    private long rowsToWait;

    /// The table again, if it has many ints and all are small, as lengths and comparisons are.
    private byte @Nullable [] narrow;

    DictionaryLookup(Expr expr, MemoryBudget memory) {
        this.unconditional =
                Graphs.transformation(DictionaryLookup::withoutCondition).apply(expr);
        List<Expr> inputs = Graphs.ordered(List.of(unconditional)).stream()
                .filter(Expr::readsInput)
                .toList();
        boolean isPossible = inputs.stream().allMatch(input -> input.op() == Op.COLUMN)
                && !RowCalls.hasUnboundedCall(List.of(unconditional));
        this.columns = isPossible ? inputs.stream().map(Expr::index).distinct().toList() : List.of();
        this.memory = memory;
    }

    private static Expr withoutCondition(Expr node) {
        return node.op() == Op.CALL ? Exprs.withCondition(node, Exprs.TRUE) : node;
    }

    /// The column whose codes index the [#table], if there is just one.
    Optional<DictionaryColumn> soleDictionary(List<Column> inputs) {
        return columns.size() == 1 && inputs.get(columns.getFirst()) instanceof DictionaryColumn dictionary
                ? Optional.of(dictionary)
                : Optional.empty();
    }

    /// The result for each combination, borrowed until the next call. Null if some column has no dictionary, if the
    /// combinations outnumber the rows so far, or if the results would be much larger than the dictionaries.
    @Nullable
    Column table(List<Column> inputs, int rows) {
        if (columns.isEmpty() || Lists.any(columns, column -> !(inputs.get(column) instanceof DictionaryColumn))) {
            return null;
        }
        List<StringColumn> current = Lists.map(columns, column -> ((DictionaryColumn) inputs.get(column)).entries());
        if (!current.equals(entries)) {
            close();
            entries = current;
            rowsToWait = columns.size() == 1 ? 0 : combinations() <= MAX_COMBINATIONS ? (long) combinations() : -1;
        }
        if (rowsToWait > rows) {
            rowsToWait -= rows;
        } else if (rowsToWait >= 0) {
            table = tabulate();
            narrow = table == null ? null : narrowed(table);
            rowsToWait = -1;
        }
        return table;
    }

    private double combinations() {
        return entries.stream().mapToDouble(Column::length).reduce(1, (a, b) -> a * b);
    }

    /// Each row's result, from the last [#table].
    Column pick(List<Column> inputs, int rows) {
        combineCodes(inputs, rows);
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

    /// A row's codes are the digits of its combination's number, with the first column's the highest.
    private void combineCodes(List<Column> inputs, int rows) {
        codes = codesOf(inputs.get(columns.getFirst()), codes);
        for (int place = 1; place < columns.size(); place++) {
            digits = codesOf(inputs.get(columns.get(place)), digits);
            int radix = entries.get(place).length();
            for (int row = 0; row < rows; row++) {
                codes[row] = codes[row] * radix + digits[row];
            }
        }
    }

    private static int[] codesOf(Column dictionary, int[] reused) {
        return ((DictionaryColumn) dictionary)
                .codes()
                .toInts(reused.length < dictionary.length() ? new int[dictionary.length()] : reused);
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

    private @Nullable Column tabulate() {
        int count = (int) combinations();
        long maxText = memory.batchBytes() + 2 * Lists.sum(entries, Column::bytes);
        if (columns.size() > 1 && Lists.sum(entries, strings -> (long) count * strings.longest()) > maxText) {
            return null;
        }
        try (Batch operands = Batch.generate(count, Collections.max(columns) + 1, index -> operand(index, count));
                var perEntry = new HeapColumns(List.of(unconditional), Tiering.adaptive(), memory);
                Batch results = perEntry.computeSome(operands.columns(), count, maxText)) {
            if (results.rows() < count) {
                return null;
            }
            return unconditional.type() == Type.STRING
                    ? StringInterner.toDictionary(results.column(0), memory)
                    : results.column(0).withoutValidity();
        }
    }

    /// An input column's entry in each combination.
    private Column operand(int column, int count) {
        int place = columns.indexOf(column);
        if (place < 0) {
            return Column.UNREAD;
        }
        StringColumn strings = entries.get(place);
        if (strings.length() == count) {
            return strings.share();
        }
        int step = entries.stream().skip(place + 1).mapToInt(Column::length).reduce(1, Math::multiplyExact);
        int[] rows = IntStream.range(0, count)
                .map(row -> row / step % strings.length())
                .toArray();
        return Gather.rows(strings, rows, count, memory);
    }

    @Override
    public void close() {
        entries = List.of();
        if (table != null) {
            table.close();
            table = null;
        }
    }
}
