package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.table.Lowered;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/// Checks and plans a table's aggregates.
public final class Aggregates {
    /// `sum`, but an exact total has 38 digits.
    public static final String WIDE_SUM = "wide sum";

    private Aggregates() {}

    public static Set<String> names() {
        return Functions.names();
    }

    public static boolean exists(String function) {
        return names().contains(function);
    }

    /// How many of the `given` leading arguments are columns. The others have to be literals.
    public static int columnArguments(String function, int given) {
        return Functions.takesFraction(function) ? Math.min(1, given) : given;
    }

    /// The type of a call's result, and whether it can be null.
    ///
    /// @throws QueryException if the function does not take such arguments
    public static Field result(AggregateCall call, List<Field> input, boolean hasKeys) {
        return Functions.recipe(call, input, hasKeys).field(call.function());
    }

    /// Groups by the first `keys` columns, and gives those and then the [#result] of each call. Without keys there is
    /// exactly one row.
    public static Lowered plan(Lowered input, int keys, List<AggregateCall> calls, int parallelism) {
        List<Field> fields = new ArrayList<>(input.fields().subList(0, keys));

        List<Recipe> recipes = new ArrayList<>();
        for (AggregateCall call : calls) {
            recipes.add(Functions.recipe(call, input.fields(), keys > 0));
            fields.add(recipes.getLast().field(call.function()));
        }
        PlanNode rows = new Aggregation(input, keys, parallelism).plan(recipes);
        return new Lowered(
                keys > 0 ? rows : rows.then(new OneRowAtLeast(List.copyOf(fields)), false), List.copyOf(fields));
    }
}
