package dev.colonnade.internal.kernels.heap;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.ColumnBuilder;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.kernels.tier.Tiering;
import dev.colonnade.internal.memory.Bitmaps;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.memory.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Computes expressions that involve strings or objects, each in the cheapest way that a batch allows: once per
/// dictionary entry, on UTF-8 bytes, or else row by row. For one thread.
public final class HeapColumns implements Resource {
    private final List<Expr> exprs;
    private final List<DictionaryLookup> lookups;
    private final List<Optional<ByteFunction>> byteFunctions;
    private final List<Optional<Utf8Call>> utf8Calls;
    private final Map<List<Expr>, RowCalls> rowCalls = new HashMap<>();
    private final Tiering tiering;
    private final MemoryBudget memory;

    public HeapColumns(List<Expr> exprs, Tiering tiering, MemoryBudget memory) {
        this.tiering = tiering;
        this.exprs = exprs;
        this.lookups = Lists.map(exprs, expr -> new DictionaryLookup(expr, memory));
        this.byteFunctions = Lists.map(exprs, expr -> ByteFunction.of(expr.op() == Op.THROWS ? expr.operand(0) : expr));
        this.utf8Calls = Lists.map(exprs, Utf8Call::of);
        this.memory = memory;
    }

    /// Whether a node must be computed here.
    public static boolean isNeededFor(Expr node) {
        return node.op() == Op.CALL || node.op() == Op.THROWS || node.type().isHeap();
    }

    /// Makes the column for an expression that has been computed for each entry of a dictionary.
    @FunctionalInterface
    public interface Lookup {
        Column apply(int expression, DictionaryColumn dictionary, Column table);
    }

    /// One column for each expression. Their validity means nothing.
    public Batch compute(List<Column> inputs, int rows) {
        return computeSome(inputs, rows, Long.MAX_VALUE);
    }

    /// Likewise, but only for the rows up to the one that brings the text computed row by row above `maxText` bytes.
    public Batch computeSome(List<Column> inputs, int rows, long maxText) {
        return compute(inputs, rows, maxText, null);
    }

    /// Like [#compute(List, int)], but leaving the last step for a single dictionary to `byCode`.
    public Batch compute(List<Column> inputs, int rows, Lookup byCode) {
        return compute(inputs, rows, Long.MAX_VALUE, byCode);
    }

    private Batch compute(List<Column> inputs, int rows, long maxText, @Nullable Lookup byCode) {
        try (var scope = new Scope()) {
            List<Supplier<Column>> results = new ArrayList<>();
            List<Expr> byRow = new ArrayList<>();
            List<ColumnBuilder> builders = new ArrayList<>();
            for (Expr expr : exprs) {
                Supplier<Column> result = shortcut(results.size(), inputs, rows, byCode);
                if (result == null) {
                    byRow.add(expr);
                    builders.add(scope.add(ColumnBuilder.of(expr.type().storage(), rows, memory)));
                    result = builders.getLast()::build;
                }
                results.add(result);
            }
            int done = byRow.isEmpty()
                    ? rows
                    : rowCalls.computeIfAbsent(byRow, _ -> new RowCalls(byRow, tiering, memory))
                            .append(new Batch(rows, inputs), builders.toArray(ColumnBuilder[]::new), maxText);
            return Batch.generate(done, results.size(), index -> {
                try (Column column = results.get(index).get()) {
                    return column.length() == done ? column.share() : column.slice(0, done);
                }
            });
        }
    }

    /// A way to an expression's column that does not go row by row, if these inputs allow one.
    private @Nullable Supplier<Column> shortcut(
            int expression, List<Column> inputs, int rows, @Nullable Lookup byCode) {
        ByteFunction function = byteFunctions.get(expression).orElse(null);
        if (function != null && exprs.get(expression).op() == Op.THROWS) {
            return inputs.get(function.column()).type() == DataType.STRING ? () -> never(rows) : null;
        }
        DictionaryLookup lookup = lookups.get(expression);
        Column table = lookup.table(inputs, rows);
        if (table != null) {
            DictionaryColumn sole = lookup.soleDictionary(inputs).orElse(null);
            return byCode == null || sole == null
                    ? () -> lookup.pick(inputs, rows)
                    : () -> byCode.apply(expression, sole, table);
        }
        Supplier<Column> fromAscii = AsciiCalls.of(exprs.get(expression), inputs, rows, memory);
        if (fromAscii != null) {
            return fromAscii;
        }
        Utf8Call call = utf8Calls.get(expression).orElse(null);
        if (call != null && inputs.get(call.column()) instanceof StringColumn strings) {
            return () -> call.compute(strings, rows, memory);
        }
        return function != null && inputs.get(function.column()) instanceof StringColumn strings
                ? () -> function.compute(strings, rows, memory)
                : null;
    }

    /// No [ByteFunction] throws.
    private Column never(int rows) {
        var failures = FixedColumn.allocate(DataType.BOOLEAN, rows, memory);
        OffHeap.fill(failures.values(), Bitmaps.bytes(rows), (byte) 0);
        return failures;
    }

    @Override
    public void close() {
        lookups.forEach(DictionaryLookup::close);
    }
}
