package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.kernels.loop.Reduction;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.table.term.QueryException;
import dev.colonnade.internal.table.term.TypeMismatchException;
import dev.colonnade.internal.table.term.Types;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// The aggregate functions by name: what each takes, and its recipe.
final class Functions {
    private static final BigDecimal HALF = new BigDecimal("0.5");

    /// The arguments of a function.
    private enum Takes {
        ONE_OR_NONE("one column, or none"),
        ONE("one column"),
        TWO("two columns"),
        ONE_AND_FRACTION("one column and a constant from 0 to 1");

        final String description;

        Takes(String description) {
            this.description = description;
        }

        boolean fits(int columns, int constants) {
            return switch (this) {
                case ONE_OR_NONE -> columns <= 1 && constants == 0;
                case ONE -> columns == 1 && constants == 0;
                case TWO -> columns == 2 && constants == 0;
                case ONE_AND_FRACTION -> columns == 1 && constants == 1;
            };
        }
    }

    /// What `DISTINCT` does to a function.
    private enum Repeats {
        DO_NOT_MATTER,
        CAN_BE_DROPPED,
        STAY
    }

    private record Definition(Takes takes, Repeats repeats, Function<Functions, Recipe> recipe) {}

    private static final Map<String, Definition> DEFINITIONS = new TreeMap<>();

    static {
        define(Takes.ONE_OR_NONE, Repeats.CAN_BE_DROPPED, Functions::count, "count");
        define(Takes.ONE, Repeats.CAN_BE_DROPPED, call -> call.orNull(call.sum().recipe()), "sum");
        define(Takes.ONE, Repeats.CAN_BE_DROPPED, call -> call.orNull(call.sum().wideRecipe()), Aggregates.WIDE_SUM);
        define(Takes.ONE, Repeats.CAN_BE_DROPPED, Functions::countIf, "count_if");
        define(Takes.ONE, Repeats.CAN_BE_DROPPED, call -> call.orNull(call.sum().mean()), "avg", "mean");
        define(Takes.ONE, Repeats.DO_NOT_MATTER, call -> call.extreme(call.ordered(), Reduction.MIN), "min");
        define(Takes.ONE, Repeats.DO_NOT_MATTER, call -> call.extreme(call.ordered(), Reduction.MAX), "max");
        define(Takes.ONE, Repeats.DO_NOT_MATTER, Functions::anyValue, "any_value");
        define(Takes.ONE, Repeats.DO_NOT_MATTER, call -> call.logical(Reduction.MIN), "bool_and");
        define(Takes.ONE, Repeats.DO_NOT_MATTER, call -> call.logical(Reduction.MAX), "bool_or");
        define(Takes.ONE, Repeats.CAN_BE_DROPPED, call -> call.spread().variance(1), "var_samp", "variance");
        define(Takes.ONE, Repeats.CAN_BE_DROPPED, call -> call.spread().variance(0), "var_pop");
        define(Takes.ONE, Repeats.CAN_BE_DROPPED, call -> call.spread().deviation(1), "stddev_samp", "stddev");
        define(Takes.ONE, Repeats.CAN_BE_DROPPED, call -> call.spread().deviation(0), "stddev_pop");
        define(Takes.TWO, Repeats.STAY, call -> call.spread().variance(1), "covar_samp");
        define(Takes.TWO, Repeats.STAY, call -> call.spread().variance(0), "covar_pop");
        define(Takes.TWO, Repeats.STAY, call -> call.spread().correlation(), "corr");
        define(Takes.ONE, Repeats.DO_NOT_MATTER, Functions::roughDistinct, "approx_count_distinct");
        define(Takes.ONE, Repeats.STAY, Functions::median, "median");
        define(Takes.ONE_AND_FRACTION, Repeats.STAY, Functions::continuous, "quantile_cont");
        define(Takes.ONE_AND_FRACTION, Repeats.STAY, Functions::discrete, "quantile_disc", "quantile");
        define(Takes.ONE_AND_FRACTION, Repeats.STAY, Functions::roughQuantile, "approx_quantile");
    }

    private final AggregateCall call;
    private final List<Argument> arguments;
    private final boolean hasKeys;

    private Functions(AggregateCall call, List<Field> input, boolean hasKeys) {
        this.call = call;
        this.arguments = call.columns().stream()
                .map(column -> new Argument(column, input.get(column), false))
                .toList();
        this.hasKeys = hasKeys;
    }

    private static void define(Takes takes, Repeats repeats, Function<Functions, Recipe> recipe, String... names) {
        Stream.of(names).forEach(name -> DEFINITIONS.put(name, new Definition(takes, repeats, recipe)));
    }

    private static Definition definition(String name) {
        Definition definition = DEFINITIONS.get(name);
        if (definition == null) {
            throw new QueryException("There is no aggregate function " + name);
        }
        return definition;
    }

    static Set<String> names() {
        return Collections.unmodifiableSet(DEFINITIONS.keySet());
    }

    static boolean takesFraction(String name) {
        return definition(name).takes() == Takes.ONE_AND_FRACTION;
    }

    static Recipe recipe(AggregateCall call, List<Field> input, boolean hasKeys) {
        Definition definition = definition(call.function());
        if (!definition.takes().fits(call.columns().size(), call.constants().size())) {
            throw new QueryException(call.function() + " takes " + definition.takes().description);
        }
        var bound = new Functions(call, input, hasKeys);
        Recipe recipe = definition.recipe().apply(bound);
        if (!call.distinct() || definition.repeats() == Repeats.DO_NOT_MATTER) {
            return recipe;
        }
        if (definition.repeats() == Repeats.STAY || call.columns().isEmpty()) {
            throw new QueryException(
                    call.function() + (call.columns().isEmpty() ? "(*)" : "") + " cannot take DISTINCT");
        }
        return recipe.distinct(bound.arguments.getFirst());
    }

    /// The first argument, after checking them all.
    private Argument require(Predicate<ColumnType> accepts, String wanted) {
        for (Argument argument : arguments) {
            if (!accepts.test(argument.type())) {
                throw new TypeMismatchException("%s takes %s, but %s is of type %s. Use CAST or TRY_CAST to convert it."
                        .formatted(call.function(), wanted, argument.field().name(), argument.type()));
            }
        }
        return arguments.getFirst();
    }

    private Argument ordered() {
        Forms.requireOrder(arguments.getFirst().field());
        return arguments.getFirst();
    }

    private Argument measurable() {
        return require(Quantiles::canInterpolate, "numbers, dates or timestamps");
    }

    private boolean mayHaveNoValues() {
        return !hasKeys || arguments.getFirst().field().nullable();
    }

    private Recipe orNull(Recipe recipe) {
        return mayHaveNoValues() ? recipe.nullWithout(Count.of(arguments.getFirst())) : recipe;
    }

    private Recipe count() {
        return (arguments.isEmpty() ? Count.ROWS : Count.of(arguments.getFirst())).recipe();
    }

    private Sum sum() {
        return Sum.of(require(type -> Types.isNumber(type) || type == ColumnType.Simple.BOOLEAN, "numbers"));
    }

    private Recipe countIf() {
        return orNull(
                Sum.of(require(ColumnType.Simple.BOOLEAN::equals, "booleans")).recipe());
    }

    /// Unlike the first, the least does not depend on the order of the rows.
    private Recipe anyValue() {
        return extreme(arguments.getFirst(), Reduction.MIN);
    }

    private Recipe extreme(Argument argument, Reduction reduction) {
        return Types.computedAs(argument.type()).isHeap()
                ? new ExtremeText(argument, reduction).recipe(mayHaveNoValues())
                : orNull(new Extreme(argument, reduction).recipe());
    }

    private Recipe logical(Reduction reduction) {
        return extreme(require(ColumnType.Simple.BOOLEAN::equals, "booleans"), reduction);
    }

    private Spread spread() {
        require(Types::isNumber, "numbers");
        return new Spread(arguments);
    }

    private Recipe roughDistinct() {
        return new RoughDistinct(arguments.getFirst()).recipe();
    }

    private Recipe median() {
        return Quantiles.canInterpolate(ordered().type())
                ? Quantiles.continuous(ordered(), HALF, mayHaveNoValues())
                : Quantiles.discrete(ordered(), HALF, mayHaveNoValues());
    }

    private Recipe continuous() {
        return Quantiles.continuous(measurable(), fraction(), mayHaveNoValues());
    }

    private Recipe discrete() {
        return Quantiles.discrete(ordered(), fraction(), mayHaveNoValues());
    }

    private Recipe roughQuantile() {
        return orNull(new RoughQuantiles(measurable()).recipe(fraction()));
    }

    /// As it was written: 0.1 is a tenth, and not the double next to that.
    private BigDecimal fraction() {
        Object constant = call.constants().getFirst();
        if (!(constant instanceof Number number && number.doubleValue() >= 0 && number.doubleValue() <= 1)) {
            throw new QueryException(call.function() + " takes a constant from 0 to 1, not " + constant);
        }
        return new BigDecimal(number.toString()).min(BigDecimal.ONE).stripTrailingZeros();
    }
}
