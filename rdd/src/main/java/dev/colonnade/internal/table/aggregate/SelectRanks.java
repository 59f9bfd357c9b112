package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumnBuilder;
import dev.colonnade.internal.column.Gather;
import dev.colonnade.internal.expr.Bits;
import dev.colonnade.internal.kernels.sort.SortKey;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Tuple;
import dev.colonnade.internal.shuffle.Pile;
import dev.colonnade.internal.shuffle.Slabs;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Finds the values at some ranks within each key of pairs whose values are tuples of `arguments`. It gives pairs of a
/// key and a tuple of the ranks' states.
record SelectRanks(List<State.Rank> ranks, List<Argument> arguments) implements Operator {
    /// Sorting more than this at once leaves the cache.
    private static final long MAX_SLAB_BYTES = 8 << 20;

    /// Where a quantile is among a group's values in order, the nulls first. Without other values it is at a null.
    record Place(long lower, double weight) {
        static Place of(State.Rank rank, long values, long nulls) {
            BigDecimal before = rank.among(values);
            BigDecimal whole = before.setScale(0, RoundingMode.FLOOR);
            return new Place(
                    values == 0 ? 0 : nulls + whole.longValue(),
                    before.subtract(whole).doubleValue());
        }

        long upper() {
            return weight > 0 ? lower + 1 : lower;
        }
    }

    static boolean fits(Pile pile, Task task) {
        return pile.bytes() <= Math.min(MAX_SLAB_BYTES, task.memory().workingBytes());
    }

    @Override
    public Elements open(Computation computation) {
        Task task = computation.task();
        Pile pile = computation.pile(0);
        if (pile.rows() == 0) {
            return RowReader.EMPTY;
        }
        GroupSorter sorter = computation.own(new GroupSorter(pile.shape(), task));
        Shape shape = resultShape(pile.shape());
        return computation
                .own(Slabs.byHash(List.of(pile), piles -> fits(piles.getFirst(), task), task))
                .flatMap(slab -> {
                    try (Batch results = slab.isIndivisible()
                            ? new LargeGroups(this, slab.pile(), sorter, task).select()
                            : inMemory(slab.pile(), sorter, task)) {
                        return RowReader.of(shape, results.slices());
                    }
                });
    }

    /// The column of the pairs that a rank is among.
    int column(State.Rank rank, Shape pairs) {
        return Pairs.keyColumns(pairs) + arguments.indexOf(rank.argument());
    }

    private Batch inMemory(Pile pile, GroupSorter sorter, Task task) {
        try (var scope = new Scope()) {
            Rows pairs = scope.add(pile.readWhole(task));
            GroupSorter.Groups groups = scope.add(sorter.groups(pairs));
            Map<Integer, int[]> orders = new HashMap<>();
            List<Column> states = new ArrayList<>();
            for (State.Rank rank : ranks) {
                int column = column(rank, pairs.shape());
                int[] order = orders.computeIfAbsent(
                        column, _ -> sorter.sort(pairs, groups, List.of(new SortKey(column, false, true))));
                states.addAll(scope.add(select(rank, pairs.batch().column(column), groups, order, task.memory()))
                        .columns());
            }
            return scope.add(sorter.keysAt(pairs, groups.someRows())).batch().with(states);
        }
    }

    private static Batch select(
            State.Rank rank, Column values, GroupSorter.Groups groups, int[] order, MemoryBudget memory) {
        int[][] sides = new int[2][groups.count()];
        try (var weights = new FixedColumnBuilder(DataType.DOUBLE, groups.count(), memory)) {
            for (int group = 0; group < groups.count(); group++) {
                int start = groups.starts()[group];
                int nulls = 0;
                while (nulls < groups.size(group) && values.isNull(order[start + nulls])) {
                    nulls++;
                }
                Place place = Place.of(rank, groups.size(group) - nulls, nulls);
                sides[0][group] = order[start + (int) place.lower()];
                sides[1][group] = order[start + (int) place.upper()];
                weights.appendBits(Bits.of(place.weight()));
            }
            return Batch.generate(
                    groups.count(),
                    sides.length + 1,
                    part -> part < sides.length
                            ? Gather.rows(values, sides[part], groups.count(), memory)
                            : weights.build());
        }
    }

    Shape resultShape(Shape pairs) {
        List<Shape> values = ((Shape.Struct) Pairs.value(pairs)).fields();
        return Pairs.of(
                Pairs.key(pairs),
                Tuple.shape(ranks.stream()
                        .map(rank -> values.get(arguments.indexOf(rank.argument())))
                        .<Shape>map(value -> Tuple.shape(List.of(value, value, ColumnType.Simple.DOUBLE.shape())))
                        .toList()));
    }

    @Override
    public @Nullable Shape shape(List<@Nullable Shape> inputs) {
        Shape pairs = inputs.getFirst();
        return pairs == null ? null : resultShape(pairs);
    }

    @Override
    public double roughRows(double[] inputs) {
        return inputs[0];
    }

    @Override
    public String describe() {
        return "select quantiles from";
    }
}
