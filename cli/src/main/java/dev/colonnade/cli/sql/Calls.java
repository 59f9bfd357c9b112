package dev.colonnade.cli.sql;

import dev.colonnade.Col;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.TrimFunction;
import net.sf.jsqlparser.expression.operators.relational.NamedExpressionList;
import net.sf.jsqlparser.statement.select.AllColumns;

/// Translates calls of functions and aggregates, with the few that have keywords among their arguments.
record Calls(Expressions expressions) {
    Col call(Function call) {
        Clauses.only(call, "nameparts", "parameters", "namedParameters", "allColumns", "distinct");
        String name = Identifiers.of(call.getName()).toLowerCase(Locale.ROOT);
        if (name.equals("rollup") || name.equals("cube")) {
            throw Sql.unsupported(name.toUpperCase(Locale.ROOT));
        }
        if (call.getNamedParameters() != null) {
            return withKeywords(name, call.getNamedParameters());
        }
        List<? extends Expression> written = Queries.orNone(call.getParameters());
        if (name.equals("count")
                && !call.isDistinct()
                && written.size() == 1
                && written.getFirst().getClass() == AllColumns.class) {
            Clauses.only(written.getFirst());
            return Col.countRows();
        }
        List<Col> arguments =
                Col.call(name).hasAggregate() ? expressions.aggregated(written) : expressions.all(written);
        Col result = Col.call(name, arguments.toArray());
        return call.isDistinct() ? result.distinct() : result;
    }

    private Col withKeywords(String name, NamedExpressionList<?> written) {
        List<Col> arguments = expressions.all(written);
        String form = (name + String.join(" ", written.getNames())).toUpperCase(Locale.ROOT);
        return switch (form) {
            case "SUBSTRING FROM", "SUBSTRING FROM FOR" -> Col.call(name, arguments.toArray());
            case "POSITION IN" -> Col.call("strpos", arguments.reversed().toArray());
            default -> throw Sql.unsupported(form);
        };
    }

    /// `TRIM(text, characters)`, or `TRIM(LEADING characters FROM text)`, in which most is optional.
    Col trim(TrimFunction trim) {
        List<Expression> written = Stream.of(trim.getExpression(), trim.getFromExpression())
                .filter(Objects::nonNull)
                .toList();
        String function = switch (trim.getTrimSpecification()) {
            case null -> "trim";
            case BOTH -> "trim";
            case LEADING -> "ltrim";
            case TRAILING -> "rtrim";
        };
        return Col.call(
                function,
                expressions
                        .all(trim.isUsingFromKeyword() ? written.reversed() : written)
                        .toArray());
    }
}
