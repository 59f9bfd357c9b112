package dev.colonnade.internal.shuffle;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchBuilder;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.Recodings;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.group.Aggregator;
import dev.colonnade.internal.kernels.group.Combiner;
import dev.colonnade.internal.kernels.group.Lazy;
import dev.colonnade.internal.kernels.sort.RowSorter;
import dev.colonnade.internal.kernels.sort.SortKey;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.PickedRows;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.List;

/// Groups off the heap, with generated code.
public final class ColumnarGrouping implements Grouping {
    private final Shape shape;

    /// Then no string comes twice, and codes would only get in the way.
    private final boolean isByOneString;

    private final Lazy<Aggregator> aggregator;
    private final KeyHasher hasher;
    private final RowSorter sorter;
    private final MemoryBudget memory;

    public ColumnarGrouping(Program pairs, int inputColumns, Combiner combiner, Task task) {
        Shape key = Pairs.key(pairs.result()).shape();
        this.shape = Pairs.of(key, combiner.shape());
        this.isByOneString = key.columnTypes().equals(List.of(DataType.STRING));
        this.aggregator = new Lazy<>(() -> new Aggregator(pairs, inputColumns, combiner, task.kernels()));
        this.hasher = new KeyHasher(task.kernels().onCpu());
        this.memory = task.memory();
        // By the spread, which follows the pair's columns, and where that is the same by the key itself.
        this.sorter = new RowSorter(Lists.concat(
                List.of(new SortKey(shape.columnTypes().size(), false, true)),
                Lists.generate(key.columnTypes().size(), column -> new SortKey(column, false, true))));
    }

    /// The shape of the groups.
    public Shape shape() {
        return shape;
    }

    @Override
    public void expect(long rows) {
        aggregator.get().expect(rows);
    }

    @Override
    public void add(Batch input) {
        aggregator.get().add(input);
    }

    @Override
    public int hashedGroups() {
        return Math.max(aggregator.get().hashedGroups(), (int) aggregator.get().hashedStrings());
    }

    @Override
    public boolean isShortOfMemory() {
        return aggregator.get().stringBytes() > memory.workingBytes()
                || (aggregator.get().hashedGroups() > 0 && aggregator.get().bytes() > 2 * memory.workingBytes());
    }

    @Override
    public RowReader drain() {
        return RowReader.of(shape, aggregator.get().drain());
    }

    @Override
    public RowReader drainInOrder() {
        try (var pairs = new BatchBuilder(shape.columnTypes(), _ -> !isByOneString, Recodings.NONE, 0, memory);
                var spreads = new BatchBuilder(List.of(DataType.INT), 0, memory)) {
            try (RowReader groups = drain()) {
                groups.forEach(rows -> {
                    try (Rows spread = hasher.spread(rows)) {
                        pairs.append(rows.batch(), 0, rows.count());
                        spreads.append(spread.batch(), 0, rows.count());
                    }
                });
            }
            try (var all = new Rows(shape, pairs.build());
                    Batch spread = spreads.build();
                    Batch keyed = all.batch().with(spread.columns())) {
                if (isByOneString) {
                    ((StringColumn) all.batch().column(0)).markRarelyRepeating();
                }
                return new PickedRows(all, sorter.order(keyed), all.count(), Demand.COLUMNS, memory);
            }
        }
    }

    @Override
    public void close() {
        aggregator.close();
        hasher.close();
    }
}
