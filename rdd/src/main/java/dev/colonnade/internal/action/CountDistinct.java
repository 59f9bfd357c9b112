package dev.colonnade.internal.action;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.ObjectReader;
import dev.colonnade.internal.pipeline.PickedRows;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.pipeline.Stretch;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.plan.UserCode;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Shapes;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Gives a partition's elements to a [DistinctCounter].
public record CountDistinct(double deviation) implements Action<DistinctCounter> {
    @Override
    public Demand demand() {
        return Demand.ALL_OBJECTS;
    }

    @Override
    public DistinctCounter run(StepReader elements, Task task) {
        var counter = new DistinctCounter(deviation);
        try (var columns = new ColumnCounter(counter, task.memory())) {
            for (Stretch next = elements.nextResults(); next != null; next = elements.nextResults()) {
                switch (next) {
                    case RowReader batches -> batches.forEach(columns::add);
                    case ObjectReader objects -> objects.forEachRemaining(counter::add);
                }
            }
            columns.countUsedEntries();
        }
        return counter;
    }

    /// Of strings in a dictionary, it only notes which entries are used, and counts each of those once.
    private static final class ColumnCounter implements Resource {
        private final DistinctCounter counter;
        private final MemoryBudget memory;
        private final WideHashes fingerprints = new WideHashes();
        private @Nullable StringColumn entries;
        private long[] used = {};

        ColumnCounter(DistinctCounter counter, MemoryBudget memory) {
            this.counter = counter;
            this.memory = memory;
        }

        void add(Rows rows) {
            if (rows.shape() instanceof Shape.Scalar
                    && rows.batch().column(0) instanceof DictionaryColumn strings
                    && !strings.mayHaveNulls()) {
                noteEntries(strings);
            } else {
                count(rows);
            }
        }

        private void count(Rows rows) {
            for (long word : UserCode.call(() -> fingerprints.ofRows(rows))) {
                counter.addHash(word);
            }
        }

        private void noteEntries(DictionaryColumn strings) {
            if (!strings.entries().equals(entries)) {
                countUsedEntries();
                entries = strings.entries().share();
                used = new long[Math.ceilDiv(entries.length(), Long.SIZE)];
            }
            for (int row = 0; row < strings.length(); row++) {
                int code = strings.code(row);
                used[code >>> 6] |= 1L << code;
            }
        }

        void countUsedEntries() {
            if (entries == null) {
                return;
            }
            int[] codes = BitSet.valueOf(used).stream().toArray();
            try (var all = new Rows(Shapes.ofObject(""), new Batch(entries.length(), List.of(entries.share())));
                    var picked = new PickedRows(all, codes, codes.length, Demand.COLUMNS, memory)) {
                picked.forEach(this::count);
            }
            close();
        }

        @Override
        public void close() {
            if (entries != null) {
                entries.close();
                entries = null;
            }
        }
    }
}
