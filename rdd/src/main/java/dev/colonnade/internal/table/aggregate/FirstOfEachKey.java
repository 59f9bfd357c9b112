package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchBuilder;
import dev.colonnade.internal.column.Gather;
import dev.colonnade.internal.kernels.sort.SortKey;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shuffle.Pile;
import dev.colonnade.internal.shuffle.Slabs;
import java.util.List;

/// The first `count` pairs of each key, in order. Ties stay in map order.
record FirstOfEachKey(List<SortKey> order, int count) implements Operator.LikeItsInput {
    @Override
    public Elements open(Computation computation) {
        Task task = computation.task();
        Pile pile = computation.pile(0);
        if (pile.rows() == 0) {
            return RowReader.EMPTY;
        }
        GroupSorter sorter = computation.own(new GroupSorter(pile.shape(), task));
        return computation
                .own(Slabs.byHash(List.of(pile), Slabs.quickToSort(task), task))
                .flatMap(slab -> {
                    try (Rows pairs = slab.isIndivisible()
                                    ? candidates(slab.pile(), sorter, task)
                                    : slab.pile().readWhole(task);
                            Batch first = first(pairs, sorter, task.memory())) {
                        return RowReader.of(pairs.shape(), first.slices());
                    }
                });
    }

    /// Reads a pile that is too large for memory, and cuts its rows back whenever they have doubled.
    private Rows candidates(Pile pile, GroupSorter sorter, Task task) {
        try (var candidates = new BatchBuilder(pile.shape().columnTypes(), 0, task.memory());
                RowReader pairs = pile.read(task)) {
            int[] kept = {0};
            pairs.forEach(rows -> {
                candidates.append(rows.batch(), 0, rows.count());
                if (candidates.rows() >= 2L * kept[0]) {
                    try (var all = new Rows(pile.shape(), candidates.build());
                            Batch first = first(all, sorter, task.memory())) {
                        candidates.append(first, 0, first.rows());
                        kept[0] = first.rows();
                    }
                }
            });
            return new Rows(pile.shape(), candidates.build());
        }
    }

    private Batch first(Rows pairs, GroupSorter sorter, MemoryBudget memory) {
        try (GroupSorter.Groups groups = sorter.groups(pairs)) {
            int[] positions = sorter.sort(pairs, groups, order);
            int kept = 0;
            for (int group = 0; group < groups.count(); group++) {
                int taken = Math.min(count, groups.size(group));
                System.arraycopy(positions, groups.starts()[group], positions, kept, taken);
                kept += taken;
            }
            return Gather.rows(pairs.batch(), positions, kept, memory);
        }
    }

    @Override
    public String describe() {
        return "keep the first " + count + " of each group in";
    }
}
