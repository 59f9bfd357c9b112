package dev.colonnade.internal.kernels;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.heap.Choice;
import dev.colonnade.internal.kernels.heap.HeapColumns;
import dev.colonnade.internal.kernels.loop.Write;
import dev.colonnade.internal.memory.Counted;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Scope;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Where each column of a result comes from, for one layout of the input: it is passed on from the input, stored by a
/// loop, or computed from strings and objects.
final class Assembly extends Counted {
    private final MemoryBudget memory;
    private final List<Write.Store> stores = new ArrayList<>();
    private final List<Expr> heapExprs = new ArrayList<>();
    private final List<Function<Sources, Column>> results = new ArrayList<>();
    private final BitSet inputColumns = new BitSet();
    private final BitSet computedText = new BitSet();
    private final Scope scope = new Scope();
    private final HeapColumns heap;

    private record Sources(Batch input, Batch stored, Batch fromHeap) {
        FixedColumn stored(int target) {
            return (FixedColumn) stored.column(target);
        }
    }

    Assembly(List<Value.Leaf> leaves, UnaryOperator<Expr> specialize, KernelContext context) {
        memory = context.memory();
        for (Value.Leaf leaf : leaves) {
            results.add(result(leaf.type(), specialize.apply(leaf.expr()), specialize.apply(leaf.present())));
        }
        inputColumns.or(Graphs.columns(heapExprs));
        heap = scope.add(new HeapColumns(heapExprs, context.tiering(), memory));
    }

    private Function<Sources, Column> result(DataType type, Expr expr, Expr present) {
        Function<Sources, Column> values = values(type, expr);
        if (isInput(type, expr) && present.op() == Op.VALID && present.index() == expr.index()) {
            return values;
        }
        int validity = present.isTrue() ? -1 : store(DataType.BOOLEAN, present);
        return sources -> {
            try (Column column = values.apply(sources)) {
                return validity < 0 ? column.withoutValidity() : column.withValidity(sources.stored(validity));
            }
        };
    }

    private Function<Sources, Column> values(DataType type, Expr expr) {
        if (isInput(type, expr)) {
            inputColumns.set(expr.index());
            return sources -> sources.input().column(expr.index()).share();
        }
        if (type.isFixed()) {
            int target = store(type, expr);
            return sources -> sources.stored(target).share();
        }
        computedText.set(results.size(), type == DataType.STRING);
        return Choice.of(expr).map(this::chosen).orElseGet(() -> {
            int index = heapExprs.size();
            heapExprs.add(expr);
            return sources -> sources.fromHeap().column(index).share();
        });
    }

    private static boolean isInput(DataType type, Expr expr) {
        return expr.op() == Op.COLUMN && expr.storage() == type;
    }

    private Function<Sources, Column> chosen(Choice choice) {
        int codes = store(DataType.INT, choice.code());
        return new Function<>() {
            private @Nullable StringColumn entries;

            @Override
            public Column apply(Sources sources) {
                entries = entries != null ? entries : scope.add(choice.entries(memory));
                return new DictionaryColumn(sources.stored(codes).share(), entries.share());
            }
        };
    }

    private int store(DataType type, Expr expr) {
        for (Write.Store store : stores) {
            if (store.type() == type && store.value().equals(expr)) {
                return store.target();
            }
        }
        stores.add(new Write.Store(expr, type, stores.size()));
        return stores.size() - 1;
    }

    /// What a loop must store first.
    List<Write.Store> stores() {
        return stores;
    }

    /// The input columns that are needed after that.
    BitSet inputColumns() {
        return inputColumns;
    }

    /// The results for the first rows: at least one if there is one, and as many as compute about `maxText` bytes of
    /// text.
    Batch assemble(Batch input, Batch stored, long maxText) {
        try (Batch fromHeap = heap.computeSome(input.columns(), stored.rows(), maxText);
                Batch inputStart = input.slice(0, fromHeap.rows());
                Batch storedStart = stored.slice(0, fromHeap.rows());
                Batch all = Batch.generate(
                        fromHeap.rows(),
                        results.size(),
                        index -> results.get(index).apply(new Sources(inputStart, storedStart, fromHeap)))) {
            return all.slice(0, rowsThatExpandWithin(all, maxText));
        }
    }

    /// A dictionary holds a long string once, but whoever copies its rows may not.
    private int rowsThatExpandWithin(Batch results, long maxText) {
        int rows = results.rows();
        for (int index = computedText.nextSetBit(0); index >= 0; index = computedText.nextSetBit(index + 1)) {
            if (results.column(index) instanceof DictionaryColumn text
                    && text.entries().bytes() * rows > maxText) {
                var alone = new Batch(rows, List.of(text));
                while (rows > 1 && alone.textBytes(0, rows) > maxText) {
                    rows /= 2;
                }
            }
        }
        return rows;
    }

    Assembly share() {
        addHolder();
        return this;
    }

    @Override
    protected void free() {
        scope.close();
    }
}
