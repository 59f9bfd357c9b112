package dev.colonnade.internal.table.aggregate;

import static java.util.Objects.requireNonNull;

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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Finds the values at some ranks within each key of pairs whose values are tuples of `arguments`. It gives pairs of a
/// key and a tuple of the ranks' states.
record SelectRanks(List<State.Rank> ranks, List<Argument> arguments) implements Operator {
    /// What a row counts for at least, since selecting takes several arrays on the heap, however narrow the rows are.
    private static final int MIN_ROW_BYTES = 16;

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
        return Math.max(pile.bytes(), MIN_ROW_BYTES * pile.rows())
                <= task.memory().workingBytes();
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
            Map<State.Rank, Batch> states = new HashMap<>();
            ranks.stream()
                    .collect(Collectors.groupingBy(rank -> column(rank, pairs.shape())))
                    .forEach((column, ofColumn) -> {
                        Column values = pairs.batch().column(column);
                        int[] nulls = countNulls(values, groups);
                        List<Sought> sought = ofColumn.stream()
                                .map(rank -> Sought.of(rank, groups, nulls))
                                .toList();
                        int[] order = sorter.sortAt(
                                pairs,
                                groups,
                                List.of(new SortKey(column, false, true)),
                                sought.stream().flatMapToInt(Sought::places).toArray());
                        sought.forEach(
                                each -> states.put(each.rank(), scope.add(each.states(values, order, task.memory()))));
                    });
            return scope.add(sorter.keysAt(pairs, groups.someRows()))
                    .batch()
                    .with(ranks.stream()
                            .flatMap(rank -> requireNonNull(states.get(rank)).columns().stream())
                            .toList());
        }
    }

    private static int[] countNulls(Column values, GroupSorter.Groups groups) {
        int[] nulls = new int[groups.count()];
        for (int row = 0; values.mayHaveNulls() && row < values.length(); row++) {
            if (values.isNull(row)) {
                nulls[(int) groups.places().bits(row)]++;
            }
        }
        return nulls;
    }

    /// The [Place] of a rank in each group, counted through all the groups.
    @SuppressWarnings("ArrayRecordComponent")
    private record Sought(State.Rank rank, int[] lower, int[] upper, double[] weights) {
        static Sought of(State.Rank rank, GroupSorter.Groups groups, int[] nulls) {
            int count = groups.count();
            var sought = new Sought(rank, new int[count], new int[count], new double[count]);
            for (int group = 0; group < count; group++) {
                Place place = Place.of(rank, groups.size(group) - nulls[group], nulls[group]);
                sought.lower[group] = groups.starts()[group] + (int) place.lower();
                sought.upper[group] = groups.starts()[group] + (int) place.upper();
                sought.weights[group] = place.weight();
            }
            return sought;
        }

        IntStream places() {
            return IntStream.concat(IntStream.of(lower), IntStream.of(upper));
        }

        Batch states(Column values, int[] order, MemoryBudget memory) {
            try (var scope = new Scope();
                    var shares = new FixedColumnBuilder(DataType.DOUBLE, weights.length, memory)) {
                DoubleStream.of(weights).mapToLong(Bits::of).forEachOrdered(shares::appendBits);
                return scope.handOver(new Batch(
                        weights.length,
                        List.of(
                                scope.add(valuesAt(lower, values, order, memory)),
                                scope.add(valuesAt(upper, values, order, memory)),
                                shares.build())));
            }
        }

        private static Column valuesAt(int[] places, Column values, int[] order, MemoryBudget memory) {
            return Gather.rows(
                    values, IntStream.of(places).map(place -> order[place]).toArray(), places.length, memory);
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
