package dev.colonnade.internal.table.aggregate;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchBuilder;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.Gather;
import dev.colonnade.internal.kernels.sort.RowSorter;
import dev.colonnade.internal.kernels.sort.SortKey;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.PickedRows;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Tuple;
import dev.colonnade.internal.shuffle.GroupNumbers;
import dev.colonnade.internal.shuffle.Ordering;
import dev.colonnade.internal.shuffle.Pile;
import dev.colonnade.internal.shuffle.PileReader;
import dev.colonnade.internal.shuffle.Slabs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/// Does the work of [SelectRanks] for a slab that is too large for memory, and so has one key or a few with one hash.
///
/// The values of each group become the keys of a pile of their own. That is split by ranges as for a sort, but only
/// where a range holds a wanted rank.
final class LargeGroups {
    private final SelectRanks operator;
    private final Pile pile;
    private final GroupSorter sorter;
    private final Task task;
    private final MemoryBudget memory;

    LargeGroups(SelectRanks operator, Pile pile, GroupSorter sorter, Task task) {
        this.operator = operator;
        this.pile = pile;
        this.sorter = sorter;
        this.task = task;
        this.memory = task.memory();
    }

    Batch select() {
        try (var numbers = new GroupNumbers(Pairs.key(pile.shape()), task.kernels());
                Rows keys = keys(numbers);
                GroupSorter.Groups groups = sorter.groups(keys);
                var results =
                        new BatchBuilder(operator.resultShape(pile.shape()).columnTypes(), 0, memory)) {
            for (int group : groups.someRows()) {
                try (var scope = new Scope()) {
                    Map<Integer, Values> byColumn = new HashMap<>();
                    List<Column> states = new ArrayList<>();
                    for (State.Rank rank : operator.ranks()) {
                        Values values = byColumn.computeIfAbsent(
                                operator.column(rank, pile.shape()),
                                column -> new Values(numbers, group, column, scope));
                        states.addAll(values.state(rank));
                    }
                    Batch key = scope.add(keys.batch().range(group, group + 1, memory));
                    results.append(scope.add(key.with(states)), 0, 1);
                }
            }
            return results.build();
        }
    }

    /// Each key once, at the row of its number.
    private Rows keys(GroupNumbers numbers) {
        Shape key = Pairs.key(pile.shape());
        try (var keys = new BatchBuilder(key.columnTypes(), 0, memory);
                RowReader pairs = pile.read(task)) {
            pairs.forEach(rows -> {
                int[] groups = numbers.of(rows.batch());
                for (int row = 0; keys.rows() < numbers.count(); row++) {
                    if (groups[row] == keys.rows()) {
                        keys.append(rows.batch(), row, row + 1);
                    }
                }
            });
            return new Rows(Pairs.of(key, Tuple.shape(List.of())), keys.build());
        }
    }

    /// One column of one group.
    private final class Values {
        private final Scope scope;
        private final Map<State.Rank, SelectRanks.Place> places = new HashMap<>();
        private final NavigableSet<Long> wanted = new TreeSet<>();
        private final Map<Long, Column> found = new HashMap<>();
        private long nulls;

        /// How many values are in the ranges that have been dealt with.
        private long passed;

        /// @param scope takes the columns that are found
        Values(GroupNumbers numbers, int group, int column, Scope scope) {
            this.scope = scope;
            try (var blocks = new Scope()) {
                RowReader pairs = blocks.add(pile.read(task));
                Pile values = Pile.ofRows(
                        blocks.add(pairs.flatMap(rows -> asKeys(rows, numbers.of(rows.batch()), group, column))),
                        blocks,
                        task);
                for (State.Rank rank : operator.ranks()) {
                    if (operator.column(rank, pile.shape()) == column) {
                        var place = SelectRanks.Place.of(rank, values.rows() - nulls, nulls);
                        places.put(rank, place);
                        wanted.addAll(List.of(place.lower(), place.upper()));
                    }
                }
                blocks.add(Slabs.byKey(values, Ordering.NATURAL, piles -> needsNoSplit(piles.getFirst()), task))
                        .flatMap(this::pick)
                        .forEach(_ -> {});
            }
        }

        private RowReader asKeys(Rows pairs, int[] groups, int group, int column) {
            Column values = pairs.batch().column(column);
            int[] positions = new int[pairs.count()];
            int count = 0;
            for (int row = 0; row < pairs.count(); row++) {
                if (groups[row] == group) {
                    positions[count++] = row;
                    nulls += values.isNull(row) ? 1 : 0;
                }
            }
            Shape value =
                    ((Shape.Struct) Pairs.value(pairs.shape())).fields().get(column - Pairs.keyColumns(pairs.shape()));
            try (var only = new Rows(
                    Pairs.of(value, Tuple.shape(List.of())), new Batch(pairs.count(), List.of(values.share())))) {
                return new PickedRows(only, positions, count, Demand.COLUMNS, memory);
            }
        }

        private Set<Long> wantedIn(Pile next) {
            return wanted.subSet(passed, passed + next.rows());
        }

        private boolean needsNoSplit(Pile next) {
            return wantedIn(next).isEmpty() || SelectRanks.fits(next, task);
        }

        private RowReader pick(Slabs.Slab slab) {
            if (!wantedIn(slab.pile()).isEmpty()) {
                try (PileReader reader = slab.pile().read(task);
                        Rows values = reader.take(
                                slab.isIndivisible() ? 1 : (int) slab.pile().rows())) {
                    int[] order = new RowSorter(List.of(new SortKey(0, false, true)))
                            .orderAt(
                                    values.batch(),
                                    wantedIn(slab.pile()).stream()
                                            .mapToInt(rank -> place(rank, slab))
                                            .toArray());
                    for (long rank : wantedIn(slab.pile())) {
                        int[] row = {order[place(rank, slab)]};
                        found.put(rank, scope.add(Gather.rows(values.batch().column(0), row, 1, memory)));
                    }
                }
            }
            passed += slab.pile().rows();
            return RowReader.EMPTY;
        }

        /// The values of an indivisible slab are all the same, and only the first is read.
        private int place(long rank, Slabs.Slab slab) {
            return slab.isIndivisible() ? 0 : (int) (rank - passed);
        }

        List<Column> state(State.Rank rank) {
            SelectRanks.Place place = requireNonNull(places.get(rank));
            FixedColumn weight = scope.add(FixedColumn.allocate(DataType.DOUBLE, 1, memory));
            OffHeap.putDouble(weight.values(), place.weight());
            return List.of(requireNonNull(found.get(place.lower())), requireNonNull(found.get(place.upper())), weight);
        }
    }
}
