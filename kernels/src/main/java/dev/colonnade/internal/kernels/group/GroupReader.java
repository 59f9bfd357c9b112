package dev.colonnade.internal.kernels.group;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.Gather;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.shape.Shape;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// Reads the groups of a table in slot order, as `LONG` columns: the index's key columns, then the
/// accumulators' fields. It takes over the index and the accumulators.
final class GroupReader implements BatchReader {
    private final GroupIndex index;
    private final Accumulators accumulators;

    private final MemoryBudget memory;
    private final int[] slots;
    private int nextSlot;

    GroupReader(GroupIndex index, Accumulators accumulators, MemoryBudget memory) {
        this.index = index;
        this.accumulators = accumulators;
        this.memory = memory;
        this.slots = new int[Math.min(accumulators.count(), Batch.MAX_ROWS)];
    }

    /// The program that makes pairs of such columns.
    ///
    /// @param integers the key, from the first `keyColumns` columns
    static Program unpacking(Shape pairs, List<Expr> integers, int keyColumns) {
        Iterator<Expr> key = integers.iterator();
        var column = new AtomicInteger(keyColumns);
        Value pair = Fields.assemble(
                pairs,
                type -> Fields.fromInteger(
                        key.hasNext() ? key.next() : Exprs.column(column.getAndIncrement(), DataType.LONG), type));
        return new Program(Exprs.TRUE, List.of(), pair);
    }

    @Override
    public @Nullable Batch next() {
        while (nextSlot < accumulators.count()) {
            int from = nextSlot;
            nextSlot = Math.min(accumulators.count(), from + slots.length);
            int count = accumulators.occupied(from, nextSlot, slots);
            if (count > 0) {
                return Batch.generate(
                        count, index.keyColumns() + accumulators.fields(), column -> words(column, count));
            }
        }
        return null;
    }

    private Column words(int column, int count) {
        return column < index.keyColumns()
                ? index.keyColumn(column, slots, count, memory)
                : Gather.words(
                        accumulators.fieldAddress(column - index.keyColumns()),
                        accumulators.stride(),
                        slots,
                        count,
                        memory);
    }

    @Override
    public void close() {
        index.clear();
        accumulators.close();
    }
}
