package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shuffle.Grouping;
import dev.colonnade.internal.table.Lowered;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Combines more numbers than one loop can update, in several groupings side by side. They all see the same keys, and
/// so give their groups in the same order.
final class WideGrouping implements Grouping {
    private final Shape shape;
    private final MemoryBudget memory;
    private final Scope scope = new Scope();
    private final List<Grouping> parts = new ArrayList<>();

    /// @param merges have the states of the pairs' values between them, in order
    WideGrouping(Program pairs, int inputColumns, List<Merge> merges, Task task) {
        this.shape = pairs.result().shape();
        this.memory = task.memory();
        List<Value> states = Aggregation.fields(Pairs.value(pairs.result()));
        int from = 0;
        try (var opened = new Scope()) {
            opened.add(scope);
            for (Merge merge : merges) {
                Value own = Lowered.tuple(
                        states.subList(from, from + merge.numbers().size()));
                // One loop is enough to find the rows that fault.
                var program = new Program(
                        pairs.keep(), from == 0 ? pairs.guards() : List.of(), Pairs.of(Pairs.key(pairs.result()), own));
                parts.add(scope.add(merge.grouping(program, inputColumns, task)));
                from += merge.numbers().size();
            }
            opened.handOver(this);
        }
    }

    @Override
    public void expect(long rows) {
        parts.forEach(part -> part.expect(rows));
    }

    @Override
    public void add(Batch input) {
        parts.forEach(part -> part.add(input));
    }

    @Override
    public int hashedGroups() {
        return parts.stream().mapToInt(Grouping::hashedGroups).max().orElseThrow();
    }

    @Override
    public boolean isShortOfMemory() {
        return (long) hashedGroups() * Long.BYTES * shape.columnTypes().size() > 2 * memory.workingBytes()
                || parts.stream().anyMatch(Grouping::isShortOfMemory);
    }

    @Override
    public RowReader drain() {
        return drainInOrder();
    }

    @Override
    public RowReader drainInOrder() {
        try (var opened = new Scope()) {
            var held = opened.add(new Scope());
            List<RowReader> readers =
                    parts.stream().map(part -> held.add(part.drainInOrder())).toList();
            return opened.handOver(new RowReader() {
                @Override
                public @Nullable Rows next() {
                    return sideBySide(readers);
                }

                @Override
                public void close() {
                    held.close();
                }
            });
        }
    }

    private @Nullable Rows sideBySide(List<RowReader> readers) {
        try (var batches = new Scope()) {
            List<Column> columns = new ArrayList<>();
            for (RowReader reader : readers) {
                Rows rows = reader.next();
                if (rows == null) {
                    return null;
                }
                List<Column> own = batches.add(rows).batch().columns();
                columns.addAll(own.subList(columns.isEmpty() ? 0 : Pairs.keyColumns(shape), own.size()));
            }
            return new Rows(shape, new Batch(columns.getLast().length(), columns).share());
        }
    }

    @Override
    public void close() {
        scope.close();
    }
}
