package dev.colonnade.bench.peers;

import static dev.colonnade.Col.call;
import static dev.colonnade.Col.col;
import static dev.colonnade.Col.when;
import static dev.colonnade.bench.data.TpchTables.CUSTOMERS;
import static dev.colonnade.bench.data.TpchTables.ORDERS;
import static dev.colonnade.bench.data.TpchTables.SHIPMENTS;

import dev.colonnade.Pair;
import dev.colonnade.bench.data.Entry;
import dev.colonnade.bench.data.GroupRow;
import dev.colonnade.bench.data.JoinTables;
import dev.colonnade.bench.data.LineItem;
import dev.colonnade.bench.data.TpchTables.Customer;
import dev.colonnade.bench.data.TpchTables.Order;
import dev.colonnade.bench.data.TpchTables.Shipment;
import java.util.List;

/// Ten questions written after the tuning, so that they show whether the speed of the others is general.
final class UntunedQueries {
    static final Query ORDERS_PER_CUSTOMER = Query.of(
                    List.of(ORDERS),
                    new ByKey(1),
                    in -> in.flow(ORDERS)
                            .toPairs(Order::customerKey, _ -> 1L)
                            .reduceByKey(Long::sum)
                            .map((_, orders) -> orders)
                            .toPairs(orders -> orders, _ -> 1L)
                            .reduceByKey(Long::sum)
                            .answer())
            .onTables(tables -> tables.of(ORDERS)
                    .groupBy("customerKey")
                    .agg(col("orderKey").count().as("placed"))
                    .groupBy("placed")
                    .count())
            .inSql(
                    "SELECT placed, count(*) FROM (SELECT count(*) AS placed FROM orders GROUP BY customerKey) GROUP BY 1");

    static final Query LATE_BY_SEGMENT = Query.of(
                    List.of(SHIPMENTS, ORDERS, CUSTOMERS),
                    new ByKey(1),
                    in -> in.flow(SHIPMENTS)
                            .filter(item -> item.receiptDate().isAfter(item.commitDate()))
                            .toPairs(Shipment::orderKey, Shipment::extendedPrice)
                            .join(
                                    in.flow(ORDERS).toPairs(Order::orderKey, Order::customerKey),
                                    (price, customer) -> Pair.of(customer, price))
                            .toPairs(sale -> sale.key(), sale -> sale.value())
                            .join(
                                    in.flow(CUSTOMERS).toPairs(Customer::customerKey, Customer::marketSegment),
                                    (price, segment) -> Pair.of(segment, price))
                            .toPairs(sale -> sale.key(), sale -> sale.value())
                            .reduceByKey(Double::sum)
                            .answer())
            .onTables(tables -> tables.of(SHIPMENTS)
                    .filter(col("receiptDate").gt(col("commitDate")))
                    .join(tables.of(ORDERS), "orderKey")
                    .join(tables.of(CUSTOMERS), "customerKey")
                    .groupBy("marketSegment")
                    .agg(col("extendedPrice").sum()))
            .inSql("""
                    SELECT marketSegment, sum(extendedPrice)
                    FROM shipments JOIN orders USING (orderKey) JOIN customers USING (customerKey)
                    WHERE receiptDate > commitDate GROUP BY 1
                    """);

    static final Query LARGE_ORDERS = Query.of(
                    List.of(LineItem.DATASET),
                    new ByKey(1),
                    in -> in.flow(LineItem.DATASET)
                            .toPairs(LineItem::orderKey, LineItem::quantity)
                            .reduceByKey(Double::sum)
                            .map(Pair::of)
                            .filter(order -> order.value() > 250)
                            .answer())
            .onTables(tables -> tables.of(LineItem.DATASET)
                    .groupBy("orderKey")
                    .agg(col("quantity").sum().as("total"))
                    .filter(col("total").gt(250)))
            .inSql("SELECT orderKey, sum(quantity) AS total FROM lineitem GROUP BY 1 HAVING total > 250");

    static final Query DAILY_RETURNS = Query.of(
                    List.of(LineItem.DATASET),
                    new ByKey(1),
                    in -> in.flow(LineItem.DATASET)
                            .toPairs(
                                    LineItem::shipDate,
                                    item -> item.returnFlag().equals("R")
                                            ? -item.extendedPrice() / 2
                                            : item.extendedPrice())
                            .reduceByKey(Double::sum)
                            .answer())
            .onTables(tables -> tables.of(LineItem.DATASET)
                    .groupBy("shipDate")
                    .agg(when(
                                    col("returnFlag").eq("R"),
                                    col("extendedPrice").negate().div(2))
                            .otherwise(col("extendedPrice"))
                            .sum()))
            .inSql("""
                    SELECT shipDate, sum(CASE WHEN returnFlag = 'R' THEN -extendedPrice / 2 ELSE extendedPrice END)
                    FROM lineitem GROUP BY 1
                    """);

    static final Query DISTINCT_PER_GROUP = Query.of(
                    List.of(GroupRow.DATASET),
                    new ByKey(1),
                    in -> in.flow(GroupRow.DATASET)
                            .map(row -> Pair.of(row.v2(), row.id6()))
                            .distinct()
                            .toPairs(pair -> pair.key(), _ -> 1L)
                            .reduceByKey(Long::sum)
                            .answer())
            .onTables(tables ->
                    tables.of(GroupRow.DATASET).groupBy("v2").agg(col("id6").countDistinct()))
            .inSql("SELECT v2, count(DISTINCT id6) FROM groupby GROUP BY 1");

    static final Query JOINED_LABELS = Query.of(
                    List.of(GroupRow.DATASET),
                    new ByKey(1),
                    in -> in.flow(GroupRow.DATASET)
                            .filter(row -> row.v1() <= 2)
                            .toPairs(row -> row.id1() + "/" + row.id2(), GroupRow::v3)
                            .reduceByKey(Math::min)
                            .answer())
            .onTables(tables -> tables.of(GroupRow.DATASET)
                    .filter(col("v1").le(2))
                    .groupBy(call("concat", col("id1"), "/", col("id2")))
                    .agg(col("v3").min()))
            .inSql("SELECT concat(id1, '/', id2), min(v3) FROM groupby WHERE v1 <= 2 GROUP BY 1");

    static final Query NEAREST = Query.of(
                    List.of(GroupRow.DATASET),
                    new ByKey(1),
                    in -> new ListAnswer(in.flow(GroupRow.DATASET)
                            .map(row -> Pair.of(
                                    Math.abs(row.v3() - 31.4) + Math.abs(row.id6() - 5000) / 1009.0,
                                    Pair.of(row.id3(), row.id4())))
                            .takeOrdered(50, (one, other) -> Double.compare(one.key(), other.key()))))
            .onTables(tables -> tables.of(GroupRow.DATASET)
                    .select(
                            col("v3")
                                    .minus(31.4)
                                    .abs()
                                    .plus(col("id6").minus(5000).abs().div(1009.0))
                                    .as("distance"),
                            col("id3"),
                            col("id4"))
                    .sort("distance")
                    .limit(50))
            .inSql("""
                    SELECT abs(v3 - 31.4) + abs(id6 - 5000) / 1009.0::DOUBLE AS distance, id3, id4
                    FROM groupby ORDER BY distance LIMIT 50
                    """);

    static final Query FILLED_GAPS = Query.of(
                    List.of(JoinTables.X_WITH_NULLS),
                    new ByKey(1),
                    in -> in.flow(JoinTables.X_WITH_NULLS)
                            .filter(row -> row.id2() != null)
                            .toPairs(
                                    row -> row.id4() == null ? "none" : row.id4(),
                                    row -> row.v() == null ? 50 : row.v())
                            .reduceByKey(Double::sum)
                            .answer())
            .onTables(tables -> tables.of(JoinTables.X_WITH_NULLS)
                    .filter(col("id2").isNotNull())
                    .groupBy(col("id4").orElse("none"))
                    .agg(col("v").orElse(50.0).sum()))
            .inSql("SELECT coalesce(id4, 'none'), sum(coalesce(v, 50)) FROM x_nulls WHERE id2 IS NOT NULL GROUP BY 1");

    static final Query NEW_COLUMNS = Query.of(
                    List.of(Entry.PAYMENTS),
                    ByDigest.ANY_ORDER,
                    in -> in.flow(Entry.PAYMENTS)
                            .map(entry ->
                                    Pair.of(entry.id() % 97, Pair.of(entry.amount() * 1.25 + 3, entry.amount() > 50)))
                            .answer())
            .onTables(tables -> tables.of(Entry.PAYMENTS)
                    .select(
                            col("id").mod(97),
                            col("amount").times(1.25).plus(3),
                            col("amount").gt(50)))
            .inSql("SELECT id % 97, amount * 1.25 + 3, amount > 50 FROM payments");

    static final Query OVERDRAWN = Query.of(
                    List.of(Entry.PAYMENTS, Entry.ACCOUNTS),
                    ByDigest.ANY_ORDER,
                    in -> in.flow(Entry.PAYMENTS)
                            .toPairs(Entry::id, Entry::amount)
                            .reduceByKey(Math::max)
                            .join(
                                    in.flow(Entry.ACCOUNTS).toPairs(Entry::id, Entry::amount),
                                    (most, held) -> most - held)
                            .filter(shortfall -> shortfall > 0)
                            .answer())
            .onTables(tables -> tables.of(Entry.PAYMENTS)
                    .groupBy("id")
                    .agg(col("amount").max().as("most"))
                    .join(tables.of(Entry.ACCOUNTS), "id")
                    .select(col("most").minus(col("amount")).as("shortfall"))
                    .filter(col("shortfall").gt(0)))
            .inSql("""
                    SELECT most - amount AS shortfall
                    FROM (SELECT id, max(amount) AS most FROM payments GROUP BY 1) JOIN accounts USING (id)
                    WHERE shortfall > 0
                    """);

    private UntunedQueries() {}
}
