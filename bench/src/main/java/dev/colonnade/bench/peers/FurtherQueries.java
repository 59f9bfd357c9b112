package dev.colonnade.bench.peers;

import static dev.colonnade.Col.call;
import static dev.colonnade.Col.col;
import static dev.colonnade.Col.countRows;
import static dev.colonnade.Col.when;
import static dev.colonnade.bench.data.TpchTables.CUSTOMERS;
import static dev.colonnade.bench.data.TpchTables.ORDERS;
import static dev.colonnade.bench.data.TpchTables.PARTS;
import static dev.colonnade.bench.data.TpchTables.SHIPMENTS;

import dev.colonnade.Pair;
import dev.colonnade.bench.data.GroupRow;
import dev.colonnade.bench.data.JoinTables;
import dev.colonnade.bench.data.LineItem;
import dev.colonnade.bench.data.TpchTables.Customer;
import dev.colonnade.bench.data.TpchTables.Order;
import dev.colonnade.bench.data.TpchTables.Part;
import dev.colonnade.bench.data.TpchTables.Shipment;
import java.time.temporal.ChronoUnit;
import java.util.List;

/// Shapes that the suite lacks, chosen because they were slow.
final class FurtherQueries {
    static final Query EXTREMES_BY_YEAR = Query.of(
                    List.of(LineItem.DATASET),
                    new ByKey(1),
                    in -> in.flow(LineItem.DATASET)
                            .toPairs(
                                    item -> (long) item.shipDate().getYear(),
                                    item -> new Extremes(item.extendedPrice(), item.quantity()))
                            .reduceByKey(Extremes::and)
                            .answer())
            .onTables(tables -> tables.of(LineItem.DATASET)
                    .groupBy(col("shipDate").year().cast("BIGINT"))
                    .agg(col("extendedPrice").min(), col("quantity").max()))
            .inSql("SELECT CAST(year(shipDate) AS BIGINT), min(extendedPrice), max(quantity) FROM lineitem GROUP BY 1");

    static final Query MATH = Query.of(
                    List.of(GroupRow.DATASET),
                    new ByKey(0),
                    in -> ListAnswer.of(in.flow(GroupRow.DATASET)
                            .map(row -> Math.sqrt(row.v3()) * Math.log(row.v3() + row.v2()))
                            .reduce(Double::sum)))
            .onTables(tables -> tables.of(GroupRow.DATASET)
                    .agg(col("v3")
                            .sqrt()
                            .times(call("ln", col("v3").plus(col("v2"))))
                            .sum()))
            .inSql("SELECT sum(sqrt(v3) * ln(v3 + v2)) FROM groupby");

    static final Query HISTOGRAM = Query.of(
                    List.of(LineItem.DATASET),
                    new ByKey(1),
                    in -> in.flow(LineItem.DATASET)
                            .toPairs(item -> (long) Math.floor(item.extendedPrice() / 1000), _ -> 1L)
                            .reduceByKey(Long::sum)
                            .answer())
            .onTables(tables -> tables.of(LineItem.DATASET)
                    .groupBy(call("floor", col("extendedPrice").div(1000)).cast("BIGINT"))
                    .count())
            .inSql("SELECT CAST(floor(extendedPrice / 1000) AS BIGINT), count(*) FROM lineitem GROUP BY 1");

    static final Query STAR = Query.of(
                    List.of(SHIPMENTS, PARTS),
                    new ByKey(1),
                    in -> in.flow(SHIPMENTS)
                            .toPairs(Shipment::partKey, Shipment::extendedPrice)
                            .join(
                                    in.flow(PARTS).toPairs(Part::partKey, Part::partType),
                                    (price, type) -> Pair.of(type, price))
                            .toPairs(sale -> sale.key(), sale -> sale.value())
                            .reduceByKey(Double::sum)
                            .answer())
            .onTables(tables -> tables.of(SHIPMENTS)
                    .join(tables.of(PARTS), "partKey")
                    .groupBy("partType")
                    .agg(col("extendedPrice").sum()))
            .inSql(
                    "SELECT partType, sum(extendedPrice) FROM shipments s JOIN parts p ON s.partKey = p.partKey GROUP BY partType");

    static final Query BY_DOUBLES = Query.of(
                    List.of(GroupRow.DATASET),
                    ByDigest.ASCENDING,
                    in -> in.flow(GroupRow.DATASET)
                            .filter(row -> row.v1() == 1)
                            .toPairs(GroupRow::v3, row -> Pair.of(row.id1(), row.id6()))
                            .sortByKey()
                            .answer())
            .onTables(tables -> tables.of(GroupRow.DATASET)
                    .filter(col("v1").eq(1))
                    .select("v3", "id1", "id6")
                    .sort("v3"))
            .inSql("SELECT v3, id1, id6 FROM groupby WHERE v1 = 1 ORDER BY v3");

    static final Query DELAYS = Query.of(
                    List.of(SHIPMENTS),
                    new ByKey(1),
                    in -> in.flow(SHIPMENTS)
                            .toPairs(
                                    Shipment::shipMode,
                                    item -> ChronoUnit.DAYS.between(item.commitDate(), item.receiptDate()))
                            .reduceByKey(Math::max)
                            .answer())
            .onTables(tables -> tables.of(SHIPMENTS)
                    .groupBy("shipMode")
                    .agg(col("receiptDate").minus(col("commitDate")).max()))
            .inSql("SELECT shipMode, max(receiptDate - commitDate) FROM shipments GROUP BY shipMode");

    static final Query TIERS = Query.of(
                    List.of(LineItem.DATASET),
                    new ByKey(1),
                    in -> in.flow(LineItem.DATASET)
                            .toPairs(FurtherQueries::tier, item -> item.extendedPrice() * item.tax())
                            .reduceByKey(Double::sum)
                            .answer())
            .onTables(tables -> tables.of(LineItem.DATASET)
                    .groupBy(when(col("quantity").lt(10), "few")
                            .orWhen(col("quantity").lt(40), "some")
                            .otherwise("many"))
                    .agg(col("extendedPrice").times(col("tax")).sum()))
            .inSql("""
                    SELECT CASE WHEN quantity < 10 THEN 'few' WHEN quantity < 40 THEN 'some' ELSE 'many' END,
                           sum(extendedPrice * tax)
                    FROM lineitem GROUP BY 1
                    """);

    static final Query PLAIN_TEXT_SEARCH = Query.of(
                    List.of(JoinTables.X),
                    new ByKey(0),
                    in -> ListAnswer.of(in.flow(JoinTables.X)
                            .filter(row -> row.id6().contains("42"))
                            .map(JoinTables.Row::v)
                            .reduce(Double::sum)))
            .onTables(tables ->
                    tables.of(JoinTables.X).filter(col("id6").contains("42")).agg(col("v").sum()))
            .inSql("SELECT sum(v) FROM x WHERE contains(id6, '42')");

    static final Query BY_REPEATED_STRINGS = Query.of(
                    List.of(GroupRow.DATASET),
                    ByDigest.ASCENDING,
                    in -> in.flow(GroupRow.DATASET)
                            .toPairs(GroupRow::id3, GroupRow::v2)
                            .sortByKey()
                            .answer())
            .onTables(tables -> tables.of(GroupRow.DATASET).select("id3", "v2").sort("id3"))
            .inSql("SELECT id3, v2 FROM groupby ORDER BY id3");

    static final Query COUNTS_BY_DOUBLES = Query.of(
                    List.of(LineItem.DATASET),
                    new ByKey(2),
                    in -> in.flow(LineItem.DATASET)
                            .toPairs(item -> Pair.of(item.discount(), item.tax()), _ -> 1L)
                            .reduceByKey(Long::sum)
                            .answer())
            .onTables(tables ->
                    tables.of(LineItem.DATASET).groupBy("discount", "tax").agg(countRows()))
            .inSql("SELECT discount, tax, count(*) FROM lineitem GROUP BY discount, tax");

    static final Query MONTHS = Query.of(
                    List.of(ORDERS),
                    new ByKey(2),
                    in -> in.flow(ORDERS)
                            .toPairs(
                                    order -> Pair.of(order.orderPriority(), (long)
                                            order.orderDate().getMonthValue()),
                                    _ -> 1L)
                            .reduceByKey(Long::sum)
                            .answer())
            .onTables(tables -> tables.of(ORDERS)
                    .groupBy(col("orderPriority"), col("orderDate").month().cast("BIGINT"))
                    .count())
            .inSql("SELECT orderPriority, CAST(month(orderDate) AS BIGINT), count(*) FROM orders GROUP BY 1, 2");

    static final Query BY_SEGMENT = Query.of(
                    List.of(ORDERS, CUSTOMERS),
                    ByDigest.ANY_ORDER,
                    in -> in.flow(ORDERS)
                            .filter(order -> order.orderPriority().startsWith("1"))
                            .toPairs(Order::customerKey, Order::orderKey)
                            .join(in.flow(CUSTOMERS).toPairs(Customer::customerKey, Customer::marketSegment), Pair::of)
                            .answer())
            .onTables(tables -> tables.of(ORDERS)
                    .filter(col("orderPriority").startsWith("1"))
                    .join(tables.of(CUSTOMERS), "customerKey")
                    .select("orderKey", "marketSegment"))
            .inSql("""
                    SELECT orderKey, marketSegment FROM orders o JOIN customers c ON o.customerKey = c.customerKey
                    WHERE orderPriority LIKE '1%'
                    """);

    static final Query PREFIXES = Query.of(
                    List.of(JoinTables.X),
                    new ByKey(1),
                    in -> in.flow(JoinTables.X)
                            .toPairs(row -> row.id6().substring(0, 3), JoinTables.Row::v)
                            .reduceByKey(Double::sum)
                            .answer())
            .onTables(tables -> tables.of(JoinTables.X)
                    .groupBy(call("substring", col("id6"), 1, 3))
                    .agg(col("v").sum()))
            .inSql("SELECT substring(id6, 1, 3), sum(v) FROM x GROUP BY 1");

    static final Query DISTINCT_TEXTS = Query.of(
                    List.of(JoinTables.X),
                    ByDigest.ANY_ORDER,
                    in -> in.flow(JoinTables.X)
                            .filter(row -> row.v() < 40)
                            .map(JoinTables.Row::id6)
                            .distinct()
                            .answer())
            .onTables(tables -> tables.of(JoinTables.X)
                    .filter(col("v").lt(40))
                    .select("id6")
                    .distinct())
            .inSql("SELECT DISTINCT id6 FROM x WHERE v < 40");

    static final Query TWO_KEYS = Query.of(
                    List.of(JoinTables.X, JoinTables.MEDIUM),
                    new ByKey(0),
                    in -> ListAnswer.of(in.flow(JoinTables.X)
                            .toPairs(row -> Pair.of(row.id4(), row.id2()), JoinTables.Row::v)
                            .join(
                                    in.flow(JoinTables.MEDIUM)
                                            .toPairs(row -> Pair.of(row.id4(), row.id2()), JoinTables.MediumRow::v),
                                    (one, other) -> one * other)
                            .reduce(Double::sum)))
            .onTables(tables -> tables.of(JoinTables.X)
                    .join(
                            tables.of(JoinTables.MEDIUM).rename("v", "weight").select("id4", "id2", "weight"),
                            "id4",
                            "id2")
                    .agg(col("v").times(col("weight")).sum()))
            .inSql("SELECT sum(x.v * m.v) FROM x JOIN medium m ON x.id4 = m.id4 AND x.id2 = m.id2");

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

    record Extremes(double lowestPrice, double largestQuantity) {
        Extremes and(Extremes other) {
            return new Extremes(
                    Math.min(lowestPrice, other.lowestPrice), Math.max(largestQuantity, other.largestQuantity));
        }
    }

    private FurtherQueries() {}

    private static String tier(LineItem item) {
        return item.quantity() < 10 ? "few" : item.quantity() < 40 ? "some" : "many";
    }
}
