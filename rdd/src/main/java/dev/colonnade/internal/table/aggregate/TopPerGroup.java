package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.sort.SortKey;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.planner.KeyedPlans;
import dev.colonnade.internal.planner.NarrowPlans;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.shuffle.Partitioning;
import dev.colonnade.internal.table.Lowered;
import dev.colonnade.internal.table.term.QueryException;
import dev.colonnade.internal.table.term.Typed;
import dev.colonnade.internal.table.term.Types;
import java.util.ArrayList;
import java.util.List;

/// Plans the first rows of each group in some order.
public final class TopPerGroup {
    private TopPerGroup() {}

    /// The first `count` rows of each group, ties by input order. Without keys they are in one partition, in order.
    ///
    /// Twice `count` rows have to fit in a task's memory, so for very many a sort is the better plan.
    ///
    /// @param keys positions in the input, as are the columns of `order`
    public static Lowered plan(Lowered input, List<Integer> keys, List<SortKey> order, int count, int parallelism) {
        List<Field> fields = input.fields();
        order.forEach(key -> Forms.requireOrder(fields.get(key.column())));
        if (count < 0 || order.isEmpty()) {
            throw new QueryException("Taking the first rows needs an order, and a count that is not negative");
        }
        if (count == 0) {
            return input.then(new RowStep.Computed("take no row", program -> program.thenFilter(Exprs.FALSE)), fields);
        }
        // A column whose stored values are not in the right order is followed by one that is.
        List<Integer> recoded = order.stream()
                .map(SortKey::column)
                .filter(column -> !sortsAsStored(fields.get(column).type()))
                .distinct()
                .toList();
        List<SortKey> inPairs = Lists.map(
                order,
                key -> new SortKey(
                        keys.size()
                                + (recoded.contains(key.column())
                                        ? fields.size() + recoded.indexOf(key.column())
                                        : key.column()),
                        key.descending(),
                        key.nullsFirst(),
                        true));
        PlanNode pairs = pairs(input, List.copyOf(keys), recoded);
        PlanNode first = keys.isEmpty()
                ? overall(pairs, new FirstRows(inPairs, count))
                : KeyedPlans.gather(
                        new FirstOfEachKey(inPairs, count),
                        pairs.then(new DropOutranked(inPairs, count), true),
                        new Partitioning.ByHash(Math.max(1, parallelism)));
        return new Lowered(rows(first, fields.size()), fields);
    }

    private static boolean sortsAsStored(ColumnType type) {
        return !Types.computedAs(type).isHeap();
    }

    private static PlanNode overall(PlanNode pairs, FirstRows first) {
        PlanNode each = pairs.then(first, false);
        return pairs.partitions() == 1 ? each : NarrowPlans.repartition(each, 1).then(first, false);
    }

    private static PlanNode pairs(Lowered input, List<Integer> keys, List<Integer> recoded) {
        List<Field> fields = input.fields();
        return input.plan().then(new RowStep.Computed("take keys and order", program -> {
            List<Typed> columns = Lowered.columns(program.result(), fields);
            List<Value> row = new ArrayList<>(Aggregation.fields(program.result()));
            recoded.forEach(column -> row.add(Forms.sortable(columns.get(column))));
            Value key = Lowered.tuple(
                    keys.stream().map(columns::get).map(Forms::comparable).toList());
            return program.giving(Pairs.of(key, Lowered.tuple(row)));
        }));
    }

    private static PlanNode rows(PlanNode pairs, int width) {
        return pairs.then(new RowStep.Computed(
                "take the rows",
                program -> program.giving(Lowered.tuple(
                        Aggregation.fields(Pairs.value(program.result())).subList(0, width)))));
    }
}
