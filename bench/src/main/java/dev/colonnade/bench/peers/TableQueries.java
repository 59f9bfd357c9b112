package dev.colonnade.bench.peers;

import static dev.colonnade.Col.col;
import static dev.colonnade.Col.countRows;
import static dev.colonnade.Col.lit;

import dev.colonnade.Col;
import dev.colonnade.Row;
import dev.colonnade.Table;
import dev.colonnade.bench.data.LineItem;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/// The [TpchQueries] through `Table`, which also has to find out the types of a CSV file.
final class TableQueries {
    static final Query Q6 = TpchQueries.Q6.askedAs(in -> q6(in.tables().apply(LineItem.DATASET)));
    static final Query Q1 = TpchQueries.Q1.askedAs(in -> q1(in.tables().apply(LineItem.DATASET)));

    private record Collected(List<Row> rows) implements Answer {
        @Override
        public void forEachRow(Consumer<List<Object>> action) {
            rows.forEach(row -> action.accept(
                    row.values().stream().<Object>map(Objects::requireNonNull).toList()));
        }

        @Override
        public void close() {}
    }

    private TableQueries() {}

    private static Answer q6(Table items) {
        return new Collected(items.filter(col("shipDate").between(LocalDate.of(1994, 1, 1), LocalDate.of(1994, 12, 31)))
                .filter(col("discount").between(0.05, 0.07).and(col("quantity").lt(24)))
                .agg(col("extendedPrice").times(col("discount")).sum())
                .collect());
    }

    private static Answer q1(Table items) {
        Col discounted = col("extendedPrice").times(lit(1).minus(col("discount")));
        return new Collected(items.filter(col("shipDate").le(LocalDate.of(1998, 9, 2)))
                .groupBy("returnFlag", "lineStatus")
                .agg(
                        col("quantity").cast("DOUBLE").sum(),
                        col("extendedPrice").sum(),
                        discounted.sum(),
                        discounted.times(col("tax").plus(1)).sum(),
                        col("quantity").mean(),
                        col("extendedPrice").mean(),
                        col("discount").mean(),
                        countRows())
                .collect());
    }
}
