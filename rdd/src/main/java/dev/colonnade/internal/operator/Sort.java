package dev.colonnade.internal.operator;

import dev.colonnade.internal.kernels.sort.RowSorter;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.PickedRows;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Decoder;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shuffle.Ordering;
import dev.colonnade.internal.shuffle.Pile;
import dev.colonnade.internal.shuffle.Slabs;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Sorts a partition's pairs by key. Equal keys stay in map order.
public record Sort(String name, Ordering ordering) implements Operator.LikeItsInput, SelfContained {
    @Override
    public Elements open(Computation computation) {
        Task task = computation.task();
        Pile pile = computation.pile(0);
        ordering.whyCalled().ifPresent(why -> task.fallBack(name, why));
        Function<Rows, int[]> sorter = ordering.inColumns(Pairs.key(pile.shape()))
                .map(RowSorter::new)
                .<Function<Rows, int[]>>map(inColumns -> pairs -> inColumns.order(pairs.batch()))
                .orElse(this::orderByCalling);
        return computation
                .own(Slabs.byKey(pile, ordering, Slabs.quickToSort(task), task))
                .flatMap(slab -> {
                    if (slab.isIndivisible()) {
                        return slab.pile().read(task);
                    }
                    try (Rows pairs = slab.pile().readWhole(task)) {
                        return new PickedRows(
                                pairs, sorter.apply(pairs), pairs.count(), computation.demand(), task.memory());
                    }
                });
    }

    private int[] orderByCalling(Rows pairs) {
        record Keyed(@Nullable Object key, int row) {}
        try (Rows columns = Pairs.keys(pairs)) {
            @Nullable Object[] keys = new Decoder().decode(columns);
            var rows = new Keyed[keys.length];
            Arrays.setAll(rows, row -> new Keyed(keys[row], row));
            Arrays.sort(rows, (left, right) -> ordering.compare(left.key(), right.key()));
            return Arrays.stream(rows).mapToInt(Keyed::row).toArray();
        }
    }

    @Override
    public String describe() {
        return "sort, " + ordering.describe() + ",";
    }
}
