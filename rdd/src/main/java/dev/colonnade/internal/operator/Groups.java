package dev.colonnade.internal.operator;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchBuilder;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.Gather;
import dev.colonnade.internal.column.ObjectColumnBuilder;
import dev.colonnade.internal.kernels.group.KeyIndex;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Decoder;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shuffle.Pile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Collects the values of one slab's keys, side by side.
final class Groups implements Resource {
    private final KeyIndex index;
    private final boolean spills;
    private final Task task;
    private final BatchBuilder keys;
    private final List<Side> sides = new ArrayList<>();
    private final Decoder decoder = new Decoder();
    private final int[] ids = new int[Batch.MAX_ROWS];

    /// The values by the id of their key: on the heap, after any that have gone to disk.
    private record Side(List<List<@Nullable Object>> onHeap, Map<Integer, SpilledGroup> onDisk) {
        List<@Nullable Object> valuesOf(int id) {
            while (onHeap.size() <= id) {
                onHeap.add(new ArrayList<>(1));
            }
            return onHeap.get(id);
        }
    }

    /// @param spills whether some key has too many values for the heap
    Groups(Shape key, KeyIndex index, boolean spills, Task task) {
        this.index = index;
        this.spills = spills;
        this.task = task;
        this.keys = new BatchBuilder(key.columnTypes(), 0, task.memory());
        index.clear();
    }

    void addSide(Pile pile) {
        var side = new Side(new ArrayList<>(), new HashMap<>());
        sides.add(side);
        try (RowReader reader = pile.read(task)) {
            reader.forEach(pairs -> add(pairs, side));
        }
        List.copyOf(side.onDisk().keySet()).forEach(id -> spill(side, id));
    }

    private void add(Rows pairs, Side side) {
        number(pairs);
        try (Rows columns = Pairs.values(pairs)) {
            @Nullable Object[] values = decoder.decode(columns);
            for (int row = 0; row < values.length; row++) {
                side.valuesOf(ids[row]).add(values[row]);
            }
        }
        for (int row = 0; spills && row < pairs.count(); row++) {
            // Other keys that share the frequent one's hash stay on the heap.
            if (2 * side.valuesOf(ids[row]).size() >= pairs.count()) {
                spill(side, ids[row]);
            }
        }
    }

    /// Fills [#ids], and keeps the keys that are new.
    private void number(Rows pairs) {
        int next = index.size();
        try (Rows batch = Pairs.keys(pairs)) {
            index.add(batch.batch(), ids);
            int[] firstRows = new int[index.size() - next];
            for (int row = 0, found = 0; found < firstRows.length; row++) {
                if (ids[row] == next + found) {
                    firstRows[found++] = row;
                }
            }
            try (Batch fresh = Gather.rows(batch.batch(), firstRows, firstRows.length, task.memory())) {
                keys.append(fresh, 0, fresh.rows());
            }
        }
    }

    private void spill(Side side, int id) {
        side.onDisk()
                .computeIfAbsent(id, _ -> new SpilledGroup(task.blocks().disk()))
                .append(side.valuesOf(id), task.memory());
        side.valuesOf(id).clear();
    }

    /// The keys' columns, then a column of groups for each side.
    Batch finish() {
        try (Batch distinct = keys.build();
                Batch groups = Batch.generate(distinct.rows(), sides.size(), side -> column(sides.get(side)))) {
            sides.clear();
            return distinct.with(groups.columns());
        }
    }

    private Column column(Side side) {
        try (var groups = new ObjectColumnBuilder(index.size(), task.memory())) {
            for (int id = 0; id < index.size(); id++) {
                SpilledGroup spilled = spills ? side.onDisk().get(id) : null;
                groups.append(spilled != null ? spilled : side.valuesOf(id));
            }
            return groups.build();
        }
    }

    @Override
    public void close() {
        keys.close();
        sides.forEach(side -> side.onDisk().values().forEach(SpilledGroup::delete));
    }
}
