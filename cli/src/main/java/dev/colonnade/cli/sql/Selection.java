package dev.colonnade.cli.sql;

import dev.colonnade.Col;
import dev.colonnade.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalInt;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.AllValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.GroupByElement;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SelectItem;

/// Translates one `SELECT` over its input. A single step computes the outputs beside what `HAVING` and `ORDER BY` need,
/// each under a name of its own, and the last step keeps the outputs.
final class Selection {
    private final SelectList list;
    private final Set<String> usedNames = new HashSet<>();

    /// The outputs, then the helpers, by their unique names.
    private final SequencedMap<String, Col> computed = new LinkedHashMap<>();

    private final List<String> outputNames;

    /// For each helper of `ORDER BY`, the value by which a distinct row is sorted: that of its first duplicate.
    private final List<Col> firstOfDuplicates = new ArrayList<>();

    private Selection(SelectList list) {
        this.list = list;
        this.outputNames = list.outputs().stream()
                .map(output -> compute(output.name(), output.value()))
                .toList();
    }

    static Table of(Queries queries, Table input, PlainSelect select) {
        var selection = new Selection(new SelectList(queries, input, select.getSelectItems()));
        Table rows = select.getWhere() == null ? input : selection.where(queries, input, select.getWhere());
        return selection.select(rows, select);
    }

    /// Applies the `ORDER BY` and `LIMIT` that follow a union or brackets.
    static Table arrange(Queries queries, Table rows, Select select) {
        if (select.getOrderByElements() == null) {
            return Limits.apply(rows, select);
        }
        var selection = new Selection(new SelectList(queries, rows, List.of(new SelectItem<>(new AllColumns()))));
        Col[] order = selection.order(select, selection.list.columnsFirst());
        return selection.finish(rows.select(selection.computedColumns()).sort(order), select);
    }

    private String unique(String name) {
        String candidate = name;
        for (int copy = 2; !usedNames.add(candidate); copy++) {
            candidate = name + " " + copy;
        }
        return candidate;
    }

    private String compute(String name, Col value) {
        String unique = unique(name);
        computed.put(unique, value.as(unique));
        return unique;
    }

    private Col[] computedColumns() {
        return computed.values().toArray(Col[]::new);
    }

    /// Among the conditions that must all hold, `IN` and `EXISTS` with a subquery are joins.
    private Table where(Queries queries, Table input, Expression condition) {
        Expressions expressions = list.columnsFirst();
        List<Col> filters = new ArrayList<>();
        List<UnaryOperator<Table>> joins = new ArrayList<>();
        for (Expression part : Operators.operands(condition, AndExpression.class)) {
            new Subqueries(queries)
                    .asJoin(part, expressions)
                    .ifPresentOrElse(joins::add, () -> filters.add(expressions.of(part)));
        }
        Table rows = filters.isEmpty() ? input : input.filter(Operators.balanced("and", filters));
        for (UnaryOperator<Table> join : joins) {
            rows = join.apply(rows);
        }
        return rows;
    }

    private Table select(Table input, PlainSelect select) {
        List<Col> keys = select.getGroupBy() == null ? List.of() : keys(select.getGroupBy());
        boolean isGrouped = select.getGroupBy() != null || select.getHaving() != null || hasAggregate();
        Expressions expressions = isGrouped ? list.afterGrouping(keys) : list.columnsFirst();
        Col having = select.getHaving() == null ? null : Col.col(compute("HAVING", expressions.of(select.getHaving())));
        Col[] order = order(select, expressions);
        Table rows = isGrouped
                ? input.groupBy(keys.stream()
                                .map(key -> key.as(unique("GROUP BY")))
                                .toArray(Col[]::new))
                        .agg(computedColumns())
                : input.select(computedColumns());
        if (having != null) {
            rows = rows.filter(having);
        }
        if (select.getDistinct() != null) {
            Clauses.only(select.getDistinct());
            rows = rows.groupBy(outputNames.toArray(String[]::new)).agg(firstOfDuplicates.toArray(Col[]::new));
        }
        return finish(rows.sort(order), select);
    }

    private boolean hasAggregate() {
        return computed.values().stream().anyMatch(Col::hasAggregate);
    }

    private List<Col> keys(GroupByElement groupBy) {
        Clauses.only(groupBy, "groupByExpressions");
        ExpressionList<?> expressions = groupBy.getGroupByExpressionList();
        return expressions.stream().flatMap(this::keys).toList();
    }

    private Stream<Col> keys(Expression expression) {
        return switch (expression) {
            case AllValue _ ->
                list.outputs().stream()
                        .filter(output ->
                                !output.isConstant() && !output.value().hasAggregate())
                        .map(SelectList.Output::value);
            case ExpressionList<?> several -> several.stream().flatMap(this::keys);
            default -> {
                OptionalInt position = list.byPosition(expression, "GROUP BY");
                yield Stream.of(
                        position.isPresent()
                                ? list.outputs().get(position.getAsInt()).value()
                                : list.columnsFirst().of(expression));
            }
        };
    }

    private Col[] order(Select select, Expressions expressions) {
        List<Col> order = new ArrayList<>();
        for (OrderByElement element : Queries.orNone(select.getOrderByElements())) {
            Clauses.only(element, "expression", "asc", "ascDescPresent", "nullOrdering");
            for (String name : sortColumns(element, expressions)) {
                Col key = element.isAsc() ? Col.col(name) : Col.col(name).desc();
                order.add(
                        element.getNullOrdering() == OrderByElement.NullOrdering.NULLS_FIRST ? key.nullsFirst() : key);
            }
        }
        return order.toArray(Col[]::new);
    }

    private List<String> sortColumns(OrderByElement element, Expressions expressions) {
        Expression expression = element.getExpression();
        if (expression instanceof AllValue) {
            return outputNames;
        }
        OptionalInt position = list.byPosition(expression, "ORDER BY");
        OptionalInt output = position.isPresent() ? position : list.byName(expression);
        if (output.isPresent()) {
            return List.of(outputNames.get(output.getAsInt()));
        }
        Col value = expressions.of(expression);
        String helper = compute(value.toString(), value);
        firstOfDuplicates.add(
                Col.call(element.isAsc() ? "min" : "max", Col.col(helper)).as(helper));
        return List.of(helper);
    }

    private Table finish(Table sorted, Select select) {
        return Limits.apply(sorted, select)
                .select(IntStream.range(0, outputNames.size())
                        .mapToObj(index -> Col.col(outputNames.get(index))
                                .as(list.outputs().get(index).name()))
                        .toArray(Col[]::new));
    }
}
