package dev.colonnade.internal.table.term;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.io.ColumnNames;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// Finds functions by name.
public final class Functions {
    private static final Map<String, String> ALIASES = Map.ofEntries(
            Map.entry("ifnull", "coalesce"),
            Map.entry("mod", "%"),
            Map.entry("power", "pow"),
            Map.entry("ceiling", "ceil"),
            Map.entry("len", "length"),
            Map.entry("char_length", "length"),
            Map.entry("weekday", "dayofweek"),
            Map.entry("dayofmonth", "day"),
            Map.entry("weekofyear", "week"),
            Map.entry("substr", "substring"),
            Map.entry("instr", "strpos"),
            Map.entry("lcase", "lower"),
            Map.entry("ucase", "upper"),
            Map.entry("datepart", "date_part"),
            Map.entry("datetrunc", "date_trunc"),
            Map.entry("datediff", "date_diff"));

    private static final Map<String, SqlFunction> BY_NAME = new TreeMap<>();

    static {
        for (SqlFunction[] family : List.<SqlFunction[]>of(
                Operator.values(),
                Comparison.values(),
                Conditional.values(),
                NumberFunction.values(),
                TextFunction.values(),
                TimeFunction.values(),
                DatePart.values(),
                ListFunction.values())) {
            for (SqlFunction function : family) {
                BY_NAME.put(function.sqlName(), function);
            }
        }
        RealFunction.all().forEach(function -> BY_NAME.put(function.sqlName(), function));
        ALIASES.forEach((alias, name) -> BY_NAME.put(alias, requireNonNull(BY_NAME.get(name))));
    }

    private Functions() {}

    /// @throws QueryException if there is no such function, or it takes another number of arguments
    static SqlFunction find(Term.Call call) {
        SqlFunction function = named(call.function(), Set.of());
        int given = call.arguments().size();
        if (!takes(function.parameters(), given)) {
            throw new QueryException(
                    "In " + Terms.brief(call) + ", " + call.function() + " takes (" + function.parameters()
                            + "), but was given " + given + (given == 1 ? " argument." : " arguments."));
        }
        return function;
    }

    /// @param aggregates the other names that the user may have meant
    /// @throws QueryException if there is no such function
    public static void checkName(String name, Set<String> aggregates) {
        named(name, aggregates);
    }

    private static SqlFunction named(String name, Set<String> aggregates) {
        SqlFunction function = BY_NAME.get(name);
        if (function == null) {
            List<String> names = Stream.concat(aggregates.stream(), BY_NAME.keySet().stream())
                    .filter(Predicate.not(Terms::isOperator))
                    .toList();
            throw new QueryException(
                    "There is no function " + ColumnNames.quote(name) + "." + new ColumnNames(names).suggestion(name));
        }
        return function;
    }

    private static boolean takes(String parameters, int count) {
        if (parameters.endsWith("...")) {
            return count >= countOf(parameters) - 1;
        }
        int optional = parameters.indexOf('[');
        return count <= countOf(parameters)
                && count >= countOf(optional < 0 ? parameters : parameters.substring(0, optional));
    }

    private static int countOf(String parameters) {
        return parameters.isEmpty() ? 0 : parameters.split(",", -1).length;
    }
}
