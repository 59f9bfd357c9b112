package dev.colonnade.cli.sql;

import dev.colonnade.Table;
import java.util.List;
import net.sf.jsqlparser.expression.AllValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.statement.select.Fetch;
import net.sf.jsqlparser.statement.select.Limit;
import net.sf.jsqlparser.statement.select.Select;

/// Translates `LIMIT`, `OFFSET` and `FETCH FIRST`.
final class Limits {
    private static final long ALL = Long.MAX_VALUE;

    private Limits() {}

    static Table apply(Table rows, Select select) {
        if (select.getLimit() != null && select.getFetch() != null) {
            throw Sql.mistake("A query can have LIMIT or FETCH, but not both.");
        }
        long count = select.getFetch() != null
                ? count(select.getFetch())
                : select.getLimit() != null ? count(select.getLimit()) : ALL;
        long offset = select.getOffset() == null ? 0 : number(select.getOffset().getOffset(), "OFFSET");
        return count == ALL && offset == 0 ? rows : rows.limit(Math.min(count, ALL - offset), offset);
    }

    private static long count(Limit limit) {
        if (limit.getOffset() != null) {
            throw Sql.mistake("LIMIT with two numbers is not supported. Write LIMIT count OFFSET skipped.");
        }
        Clauses.only(limit, "rowCount");
        Expression count = limit.getRowCount();
        return count instanceof AllValue || count instanceof NullValue ? ALL : number(count, "LIMIT");
    }

    private static long count(Fetch fetch) {
        for (String word : fetch.getFetchParameters()) {
            if (!List.of("ROW", "ROWS", "ONLY").contains(word)) {
                throw Sql.unsupported("FETCH " + word);
            }
        }
        return fetch.getExpression() == null ? 1 : number(fetch.getExpression(), "FETCH");
    }

    private static long number(Expression expression, String clause) {
        if (Expressions.withoutBrackets(expression) instanceof LongValue number
                && number.getBigIntegerValue().signum() >= 0
                && number.getBigIntegerValue().bitLength() < Long.SIZE) {
            return number.getValue();
        }
        throw Sql.mistake(clause + " takes a whole number of rows, not " + expression + ".");
    }
}
