package dev.colonnade.internal.operator;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.ObjectColumnBuilder;
import dev.colonnade.internal.kernels.group.KeyIndex;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shuffle.Pile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Collects the values of one slab's keys, side by side.
final class Groups implements Resource {
    private final SlabKeys keys;
    private final boolean spills;
    private final Task task;
    private final List<Side> sides = new ArrayList<>();

    /// The values from one input.
    interface Side extends Resource {
        /// Those of the key with a number, which may be one that only a later side has.
        Collection<@Nullable Object> valuesOf(int key);
    }

    /// @param spills whether some key has too many values for the heap
    Groups(Shape key, KeyIndex index, boolean spills, Task task) {
        this.keys = new SlabKeys(key, index, task.memory());
        this.spills = spills;
        this.task = task;
    }

    void addSide(Pile pile) {
        sides.add(spills ? SpillingSide.read(pile, keys, task) : SortedSide.read(pile, keys, task));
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
        try (var groups = new ObjectColumnBuilder(keys.count(), task.memory())) {
            for (int key = 0; key < keys.count(); key++) {
                groups.append(side.valuesOf(key));
            }
            return groups.build();
        }
    }

    @Override
    public void close() {
        keys.close();
        sides.forEach(Side::close);
    }
}
