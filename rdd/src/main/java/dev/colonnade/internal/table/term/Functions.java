package dev.colonnade.internal.table.term;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.io.ColumnNames;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// Finds functions by name.
final class Functions {
    private static final Map<String, String> ALIASES = Map.ofEntries(
            Map.entry("ifnull", "coalesce"),
            Map.entry("mod", "%"),
            Map.entry("power", "pow"),
            Map.entry("ceiling", "ceil"),
            Map.entry("len", "length"),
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
        SqlFunction function = BY_NAME.get(call.function());
        if (function == null) {
            throw new QueryException("There is no function " + ColumnNames.quote(call.function()) + "."
                    + new ColumnNames(List.copyOf(BY_NAME.keySet())).suggestion(call.function()));
        }
        int given = call.arguments().size();
        if (!takes(function.parameters(), given)) {
            throw new QueryException(
                    "In " + Terms.brief(call) + ", " + call.function() + " takes (" + function.parameters()
                            + "), but was given " + given + (given == 1 ? " argument." : " arguments."));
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
