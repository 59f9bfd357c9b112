package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.Gather;
import dev.colonnade.internal.kernels.sort.RowSorter;
import dev.colonnade.internal.kernels.sort.SortKey;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Tuple;
import dev.colonnade.internal.shuffle.Codes;
import dev.colonnade.internal.shuffle.GroupNumbers;
import dev.colonnade.internal.shuffle.KeyHasher;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/// Sorts plain pairs by group, and within each group by some of their columns. Groups come in the order that combining
/// gives them, which depends on their keys alone.
final class GroupSorter implements Resource {
    private final GroupNumbers numbers;
    private final KeyHasher hasher;
    private final RowSorter byKey;
    private final Map<List<SortKey>, RowSorter> sorters = new HashMap<>();
    private final MemoryBudget memory;

    /// The groups of a batch.
    ///
    /// @param places for each row, how many groups come before its own
    /// @param someRows a row of each group, in order
    /// @param starts for each group, and after the last, how many rows the groups before it have
    @SuppressWarnings("ArrayRecordComponent")
    record Groups(FixedColumn places, int[] someRows, int[] starts) implements Resource {
        int count() {
            return someRows.length;
        }

        int size(int group) {
            return starts[group + 1] - starts[group];
        }

        @Override
        public void close() {
            places.close();
        }
    }

    GroupSorter(Shape pairs, Task task) {
        this.numbers = new GroupNumbers(Pairs.key(pairs), task.kernels());
        this.hasher = new KeyHasher(task.kernels().onCpu());
        this.byKey = new RowSorter(IntStream.rangeClosed(0, Pairs.keyColumns(pairs))
                .mapToObj(column -> new SortKey(column, false, true))
                .toList());
        this.memory = task.memory();
    }

    Groups groups(Rows pairs) {
        int[] numberOfRow = number(pairs.batch());
        int count = numbers.count();
        if (count == 1) {
            return new Groups(Codes.of(numberOfRow, memory), new int[1], new int[] {0, pairs.count()});
        }
        int[] sizes = new int[count];
        int[] someRow = new int[count];
        for (int row = 0; row < numberOfRow.length; row++) {
            sizes[numberOfRow[row]]++;
            someRow[numberOfRow[row]] = row;
        }
        int[] order = orderOfKeys(pairs, someRow);
        int[] places = new int[count];
        int[] rows = new int[count];
        int[] starts = new int[count + 1];
        for (int place = 0; place < count; place++) {
            places[order[place]] = place;
            rows[place] = someRow[order[place]];
            starts[place + 1] = starts[place] + sizes[order[place]];
        }
        for (int row = 0; row < numberOfRow.length; row++) {
            numberOfRow[row] = places[numberOfRow[row]];
        }
        return new Groups(Codes.of(numberOfRow, memory), rows, starts);
    }

    private int[] number(Batch pairs) {
        numbers.clear();
        IntBuffer all = IntBuffer.allocate(pairs.rows());
        pairs.forEachSlice(slice -> all.put(numbers.of(slice), 0, slice.rows()));
        return all.array();
    }

    private int[] orderOfKeys(Rows pairs, int[] rows) {
        try (Rows keys = keysAt(pairs, rows);
                Rows spread = hasher.spread(keys);
                Batch keyed = spread.batch().with(keys.batch().columns())) {
            return byKey.order(keyed);
        }
    }

    /// The keys of some rows, as pairs with empty values.
    Rows keysAt(Rows pairs, int[] rows) {
        try (Rows keys = Pairs.keys(pairs)) {
            return new Rows(
                    Pairs.of(keys.shape(), Tuple.shape(List.of())),
                    Gather.rows(keys.batch(), rows, rows.length, memory));
        }
    }

    /// The positions of the rows by group and then by `order`, with ties as they came. The next call may overwrite it.
    int[] sort(Rows pairs, Groups groups, List<SortKey> order) {
        return sort(pairs, groups, order, RowSorter::order);
    }

    /// Likewise, but only some places are sure to be right.
    int[] sortAt(Rows pairs, Groups groups, List<SortKey> order, int[] places) {
        return sort(pairs, groups, order, (sorter, placed) -> sorter.orderAt(placed, places));
    }

    private int[] sort(Rows pairs, Groups groups, List<SortKey> order, BiFunction<RowSorter, Batch, int[]> how) {
        List<SortKey> keys = groups.count() == 1 && !order.isEmpty()
                ? order
                : Lists.concat(List.of(new SortKey(pairs.batch().width(), false, false)), order);
        try (Batch placed = pairs.batch().with(List.of(groups.places()))) {
            return how.apply(sorters.computeIfAbsent(keys, RowSorter::new), placed);
        }
    }

    @Override
    public void close() {
        numbers.close();
        hasher.close();
    }
}
