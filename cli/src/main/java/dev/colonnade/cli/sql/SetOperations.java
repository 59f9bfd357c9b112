package dev.colonnade.cli.sql;

import dev.colonnade.Col;
import dev.colonnade.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.SetOperationList;

/// Translates `UNION`, `INTERSECT` and `EXCEPT`, for which nulls are equal.
record SetOperations(Queries queries) {
    private static final String IS_SECOND = "is second";

    /// `INTERSECT` binds more tightly than the others, though JSqlParser puts all in one list.
    Table of(SetOperationList list) {
        if (list.getSelects().getLast() instanceof PlainSelect last) {
            takeLimits(last, list);
        }
        List<Table> operands = new ArrayList<>(List.of(queries.table(list.getSelect(0))));
        List<String> looser = new ArrayList<>();
        for (int index = 0; index < list.getOperations().size(); index++) {
            String operation =
                    list.getOperation(index).toString().toUpperCase(Locale.ROOT).replace(" DISTINCT", "");
            Table next = queries.table(list.getSelect(index + 1));
            if (operation.equals("INTERSECT")) {
                operands.add(combine(operands.removeLast(), operation, next));
            } else {
                looser.add(operation);
                operands.add(next);
            }
        }
        Table rows = operands.getFirst();
        for (int index = 0; index < looser.size(); index++) {
            rows = combine(rows, looser.get(index), operands.get(index + 1));
        }
        return Selection.arrange(queries, rows, list);
    }

    private static Table combine(Table first, String operation, Table second) {
        Col isInFirst = Col.call("bool_or", Col.col(IS_SECOND).not());
        Col isInSecond = Col.call("bool_or", Col.col(IS_SECOND));
        return switch (operation) {
            case "UNION ALL" -> first.union(second);
            case "UNION" -> first.union(second).distinct();
            case "INTERSECT" -> distinctRows(first, second, isInFirst.and(isInSecond));
            case "EXCEPT" -> distinctRows(first, second, isInSecond.not());
            default -> throw Sql.unsupported(operation);
        };
    }

    /// The distinct rows of both for which an aggregate over their copies is true.
    private static Table distinctRows(Table first, Table second, Col isKept) {
        List<String> names = first.union(second).columns();
        List<String> positions = IntStream.rangeClosed(1, names.size())
                .mapToObj(Integer::toString)
                .toList();
        String[] keys = positions.toArray(String[]::new);
        Table kept = Sources.renamed(first, positions)
                .withColumn(IS_SECOND, Col.lit(false))
                .union(Sources.renamed(second, positions).withColumn(IS_SECOND, Col.lit(true)))
                .groupBy(keys)
                .agg(isKept.as("is kept"))
                .filter(Col.col("is kept"))
                .select(keys);
        return Sources.renamed(kept, names);
    }

    /// JSqlParser may leave the limits of the whole with its last part.
    private static void takeLimits(PlainSelect last, SetOperationList whole) {
        if (last.getLimit() != null) {
            whole.setLimit(last.getLimit());
            last.setLimit(null);
        }
        if (last.getOffset() != null) {
            whole.setOffset(last.getOffset());
            last.setOffset(null);
        }
        if (last.getFetch() != null) {
            whole.setFetch(last.getFetch());
            last.setFetch(null);
        }
    }
}
