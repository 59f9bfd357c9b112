package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.expr.Guard;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.operator.JoinKind;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.planner.JoinPlans;
import dev.colonnade.internal.planner.KeyedPlans;
import dev.colonnade.internal.planner.NarrowPlans;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.shuffle.Partitioning;
import dev.colonnade.internal.table.Lowered;
import dev.colonnade.internal.table.term.Typed;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The plan of one grouping.
///
/// States that need the rows in different arrangements are computed on *branches*: one for each column with `DISTINCT`,
/// one for the exact quantiles, and one for all the others unless they can ride along with the first. Several branches
/// read the same shuffle of the input, and are joined by key.
final class Aggregation {
    private final Lowered input;
    private final List<Field> keys;
    private final Partitioning everywhere;
    private final Partitioning byKey;

    /// Pairs of a key and a tuple with a value for each of `parts`.
    private record Keyed<T>(PlanNode pairs, List<? extends T> parts) {}

    private interface Rewrite extends Serializable {
        Value pair(Value key, Value value);
    }

    Aggregation(Lowered input, int keys, int parallelism) {
        this.input = input;
        this.keys = List.copyOf(input.fields().subList(0, keys));
        this.everywhere = new Partitioning.ByHash(Math.max(1, parallelism));
        this.byKey = keys == 0 ? new Partitioning.ByHash(1) : everywhere;
    }

    static List<Value> fields(Value tuple) {
        return ((Value.Struct) tuple).fields();
    }

    /// The rows of keys and results. Without keys there may be none.
    PlanNode plan(List<Recipe> recipes) {
        // Pairs need a column.
        List<State> states = keys.isEmpty() && recipes.isEmpty()
                ? List.of(Count.ROWS)
                : recipes.stream()
                        .flatMap(recipe -> recipe.states().stream())
                        .distinct()
                        .toList();
        return finish(branches(states).stream().reduce(this::join).orElseThrow(), keys, recipes);
    }

    private List<Keyed<State>> branches(List<State> states) {
        Merge plain = Merge.of(states, true);
        List<State.Rank> ranks = Merge.only(State.Rank.class, states);
        Collection<List<State.Distinct>> distinct = Merge.only(State.Distinct.class, states).stream()
                .collect(Collectors.groupingBy(State.Distinct::argument, LinkedHashMap::new, Collectors.toList()))
                .values();
        List<Argument> arguments = states.stream()
                .flatMap(state -> state.arguments().stream())
                .distinct()
                .toList();
        PlanNode pairs = pairs(input, keys.size(), arguments);

        // A sketch for each distinct value would cost more than a branch.
        boolean sketchesApart = !distinct.isEmpty() && !plain.sketches().isEmpty();

        List<Keyed<State>> branches = new ArrayList<>();
        if (!ranks.isEmpty()) {
            PlanNode selected = KeyedPlans.gather(new SelectRanks(ranks, arguments), pairs, byKey);
            branches.add(new Keyed<>(selected, ranks));
            pairs = KeyedPlans.inputOf(selected);
        } else if (distinct.size() > 1 || sketchesApart) {
            pairs = NarrowPlans.repartition(pairs, everywhere.partitions());
        }
        var rows = new Keyed<Argument>(pairs, arguments);
        Merge riders = sketchesApart ? Merge.NOTHING : plain;
        for (List<State.Distinct> ofColumn : distinct) {
            branches.add(distinct(rows, ofColumn, riders));
            riders = Merge.NOTHING;
        }
        if (branches.isEmpty() || sketchesApart || !riders.states().isEmpty()) {
            branches.add(merged(rows, plain));
        }
        return branches;
    }

    private static PlanNode pairs(Lowered input, int keys, List<Argument> arguments) {
        List<Field> fields = input.fields();
        return input.plan().then(new RowStep.Computed("take keys and arguments", program -> {
            List<Typed> columns = Lowered.columns(program.result(), fields);
            Value key = Lowered.tuple(
                    columns.subList(0, keys).stream().map(Forms::comparable).toList());
            Value values = Lowered.tuple(Lists.map(arguments, argument -> argument.read(columns)));
            return program.thenMap(Pairs.of(key, values), List.of());
        }));
    }

    private static PlanNode rewrite(PlanNode pairs, String description, boolean keepsKeys, Rewrite rewrite) {
        return pairs.then(new RowStep.Computed(
                description,
                program -> program.thenMap(
                        rewrite.pair(Pairs.key(program.result()), Pairs.value(program.result())), List.of()),
                keepsKeys));
    }

    private static Argument.Row row(List<? extends Argument> arguments, Value values) {
        return argument -> Typed.of(argument.type(), fields(values).get(arguments.indexOf(argument)));
    }

    private static Value contributions(Merge merge, Argument.Row row) {
        return Lowered.tuple(Lists.map(merge.states(), state -> state.ofRow(row)));
    }

    private Keyed<State> merged(Keyed<Argument> rows, Merge merge) {
        List<? extends Argument> arguments = rows.parts();
        PlanNode states = rewrite(
                rows.pairs(),
                "start the states",
                true,
                (key, values) -> Pairs.of(key, contributions(merge, row(arguments, values))));
        return new Keyed<>(KeyedPlans.combine(states, merge, merge.ofStates(), byKey), merge.states());
    }

    /// Groups by key and value, and then by key.
    ///
    /// @param others are computed for each value, and then merged
    private Keyed<State> distinct(Keyed<Argument> rows, List<State.Distinct> states, Merge others) {
        List<? extends Argument> arguments = rows.parts();
        Argument column = states.getFirst().argument();
        PlanNode byValue =
                rewrite(rows.pairs(), "add " + column.field().name() + " to the key", false, (key, values) -> {
                    Argument.Row row = row(arguments, values);
                    return Pairs.of(
                            Lowered.tuple(List.of(key, Forms.comparable(row.get(column)))), contributions(others, row));
                });
        Merge own = Merge.of(Lists.map(states, State.Distinct::state), true);
        PlanNode once = rewrite(
                KeyedPlans.combine(byValue, others, others.ofStates(), everywhere),
                "start the states of the distinct values",
                false,
                (key, carried) -> {
                    Typed value = Forms.ofComparable(fields(key).getLast(), column.type());
                    return Pairs.of(fields(key).getFirst(), joined(contributions(own, _ -> value), carried));
                });
        Merge all = Merge.of(concat(own.states(), others.states()), false);
        return new Keyed<>(KeyedPlans.combine(once, all, all, byKey), concat(states, others.states()));
    }

    private Keyed<State> join(Keyed<State> left, Keyed<State> right) {
        PlanNode both = rewrite(
                JoinPlans.shuffled(JoinKind.INNER, left.pairs(), right.pairs(), byKey),
                "put the states side by side",
                true,
                (key, sides) -> Pairs.of(key, joined(Pairs.key(sides), Pairs.value(sides))));
        return new Keyed<>(both, concat(left.parts(), right.parts()));
    }

    private static Value joined(Value left, Value right) {
        return Lowered.tuple(concat(fields(left), fields(right)));
    }

    private static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        return Stream.<T>concat(first.stream(), second.stream()).toList();
    }

    private static PlanNode finish(Keyed<State> groups, List<Field> keys, List<Recipe> recipes) {
        List<? extends State> states = groups.parts();
        return groups.pairs().then(new RowStep.Computed("finish the aggregates", program -> {
            List<Value> row = new ArrayList<>();
            for (Value key : fields(Pairs.key(program.result()))) {
                row.add(Forms.ofComparable(key, keys.get(row.size()).type()).stored());
            }
            Map<State, Value> values = new HashMap<>();
            fields(Pairs.value(program.result())).forEach(value -> values.put(states.get(values.size()), value));
            List<Guard> guards = new ArrayList<>();
            recipes.forEach(recipe -> row.add(recipe.result(values, guards)));
            return program.thenMap(Lowered.tuple(row), guards);
        }));
    }
}
