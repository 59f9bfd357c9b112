package dev.colonnade.cli.sql;

import dev.colonnade.Col;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.IntervalExpression;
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
        if (name.equals("count") && isStar(written, call.isDistinct())) {
            return Col.countRows();
        }
        if (written.isEmpty() && (name.equals("now") || name.equals("today"))) {
            return clock(name);
        }
        if (written.size() == 1 && name.equals("date")) {
            return expressions.of(written.getFirst()).cast("DATE");
        }
        if (written.size() == 2
                && name.equals("date_add")
                && written.getLast() instanceof IntervalExpression interval) {
            return Intervals.shift(expressions.of(written.getFirst()), interval, false, expressions);
        }
        List<Col> arguments =
                Col.call(name).hasAggregate() ? expressions.aggregated(written) : expressions.all(written);
        Col result = Col.call(name, arguments.toArray());
        return call.isDistinct() ? result.distinct() : result;
    }

    /// Every aggregate skips nulls, so `FILTER` makes a null of its first argument.
    Col filtered(AnalyticExpression call) {
        Clauses.only(
                call,
                "name",
                "expression",
                "offset",
                "allColumns",
                "type",
                "distinct",
                "filterExpression",
                "windowDef");
        String name = call.getName().toLowerCase(Locale.ROOT);
        if (!Col.call(name).hasAggregate()) {
            throw Sql.mistake("FILTER can only follow an aggregate, and " + name + " is none.");
        }
        List<Expression> written = Stream.of(call.getExpression(), call.getOffset())
                .filter(Objects::nonNull)
                .toList();
        List<Col> arguments = new ArrayList<>(
                name.equals("count") && (written.isEmpty() || isStar(written, call.isDistinct()))
                        ? List.of(Col.lit(1))
                        : expressions.aggregated(written));
        Col condition =
                expressions.aggregated(List.of(call.getFilterExpression())).getFirst();
        if (!arguments.isEmpty()) {
            arguments.set(0, Col.when(condition, arguments.getFirst()));
        }
        Col result = Col.call(name, arguments.toArray());
        return call.isDistinct() ? result.distinct() : result;
    }

    private static boolean isStar(List<? extends Expression> arguments, boolean isDistinct) {
        if (isDistinct || arguments.size() != 1 || arguments.getFirst().getClass() != AllColumns.class) {
            return false;
        }
        Clauses.only(arguments.getFirst());
        return true;
    }

    Col clock(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "now", "current_timestamp" -> expressions.now();
            case "today", "current_date" -> expressions.now().cast("DATE");
            default -> throw Sql.unsupported(name);
        };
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
