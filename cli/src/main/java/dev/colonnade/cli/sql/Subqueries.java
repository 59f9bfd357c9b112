package dev.colonnade.cli.sql;

import dev.colonnade.Col;
import dev.colonnade.ColonnadeException;
import dev.colonnade.JoinType;
import dev.colonnade.Row;
import dev.colonnade.Table;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.operators.relational.ExistsExpression;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SelectItem;

/// Translates the subqueries in expressions. One that gives a value is answered first and becomes a constant, so that
/// it can reach the files as a filter. `IN` and `EXISTS` become joins.
record Subqueries(Queries queries) {
    private static final String CANDIDATE = "IN (subquery)";

    Col value(Select subquery) {
        Table column =
                onlyColumn(subquery, "A subquery that stands for a value").limit(2);
        if (column.types().getFirst().endsWith("[]")) {
            throw Sql.unsupported("A subquery that stands for a list");
        }
        List<Row> rows = queries.pass().rowsOf(column);
        if (rows.size() > 1) {
            throw Sql.mistake("The subquery " + subquery + " stands for a value, but gives more than one row.");
        }
        return Col.lit(rows.isEmpty() ? null : rows.getFirst().get(0))
                .cast(column.types().getFirst());
    }

    /// The step that keeps the rows for which a condition holds, if that is `[NOT] IN` or `[NOT] EXISTS` of a subquery.
    Optional<UnaryOperator<Table>> asJoin(Expression condition, Expressions expressions) {
        boolean isNegated = condition instanceof NotExpression;
        Expression test =
                condition instanceof NotExpression not ? Expressions.withoutBrackets(not.getExpression()) : condition;
        if (test instanceof InExpression in && in.getRightExpression() instanceof Select subquery) {
            Clauses.only(in, "leftExpression", "rightExpression", "not");
            Col value = expressions.of(in.getLeftExpression());
            Table candidates = onlyColumn(subquery, "The subquery of IN");
            return Optional.of(rows -> isNegated == in.isNot()
                    ? rows.join(candidates, JoinType.SEMI, value.eq(Col.col(CANDIDATE)))
                    : notIn(rows, value, candidates));
        }
        if (test instanceof ExistsExpression exists
                && exists.getRightExpression() instanceof ParenthesedSelect subquery) {
            return Optional.of(
                    rows -> exists(rows, isNegated == exists.isNot() ? JoinType.SEMI : JoinType.ANTI, subquery));
        }
        return Optional.empty();
    }

    private Table onlyColumn(Select subquery, String role) {
        Table table = independent(subquery);
        List<Col> columns = table.allColumns();
        if (columns.size() != 1) {
            throw Sql.mistake(role + " must give one column, not " + columns.size() + ".");
        }
        return table.select(columns.getFirst().as(CANDIDATE));
    }

    private Table independent(Select subquery) {
        try {
            return queries.table(subquery);
        } catch (ColonnadeException e) {
            throw Sql.mistake("In a subquery, which cannot use the outer query's columns: " + e.getMessage());
        }
    }

    /// A null on either side might be equal to anything, so it keeps a row out, unless there are no candidates at all.
    private Table notIn(Table rows, Col value, Table candidates) {
        Col candidate = Col.col(CANDIDATE);
        Table unmatched = rows.filter(value.isNotNull()).join(candidates, JoinType.ANTI, value.eq(candidate));
        List<Row> hasNull = queries.pass().rowsOf(candidates.agg(Col.call("bool_or", candidate.isNull())));
        return switch (hasNull.isEmpty() ? null : (Boolean) hasNull.getFirst().get(0)) {
            case null -> rows;
            case Boolean any -> any ? rows.filter(Col.lit(false)) : unmatched;
        };
    }

    /// The subquery's `WHERE` is the join's condition, and so may use the columns of both.
    private Table exists(Table rows, JoinType type, ParenthesedSelect brackets) {
        Clauses.only(brackets, "select");
        if (!(brackets.getSelect() instanceof PlainSelect select) || !onlyFilters(select)) {
            return rows.join(independent(brackets).limit(1), type, Col.lit(true));
        }
        Clauses.only(select, "distinct", "selectItems", "fromItem", "joins", "where");
        Table inner = new Sources(queries).joined(select.getFromItem(), Queries.orNone(select.getJoins()));
        return rows.join(inner, type, new Expressions(queries, Expressions.NO_ALIASES).of(select.getWhere()));
    }

    /// Whether it has a row for each that passes its `WHERE`, as it has not with an aggregate or a limit.
    private static boolean onlyFilters(PlainSelect select) {
        return select.getFromItem() != null
                && select.getWhere() != null
                && Stream.of(
                                select.getWithItemsList(),
                                select.getGroupBy(),
                                select.getHaving(),
                                select.getOrderByElements(),
                                select.getLimit(),
                                select.getOffset(),
                                select.getFetch())
                        .allMatch(Objects::isNull)
                && select.getSelectItems().stream()
                        .map(SelectItem::getExpression)
                        .allMatch(item -> item instanceof AllColumns
                                || item instanceof Column
                                || item instanceof LongValue
                                || item instanceof StringValue
                                || item instanceof NullValue);
    }
}
