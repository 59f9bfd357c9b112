package dev.colonnade.bench.peers;

import static dev.colonnade.Col.call;
import static dev.colonnade.Col.col;
import static dev.colonnade.Col.lit;
import static dev.colonnade.bench.data.TpchTables.CUSTOMERS;
import static dev.colonnade.bench.data.TpchTables.ORDERS;
import static dev.colonnade.bench.data.TpchTables.SHIPMENTS;
import static java.util.Objects.requireNonNull;

import dev.colonnade.JoinType;
import dev.colonnade.Pair;
import dev.colonnade.bench.data.GroupRow;
import dev.colonnade.bench.data.JoinTables;
import dev.colonnade.bench.data.LineItem;
import dev.colonnade.bench.data.TpchTables.Customer;
import dev.colonnade.bench.data.TpchTables.Order;
import dev.colonnade.bench.data.TpchTables.Shipment;
import java.util.List;

/// Ten questions written after the tuning, so that they show whether the speed of the others is general.
final class UntunedQueries {
    static final Query IDLE_CUSTOMERS = Query.of(
                    List.of(CUSTOMERS, ORDERS),
                    new ByKey(1),
                    in -> in.flow(CUSTOMERS)
                            .toPairs(Customer::customerKey, Customer::marketSegment)
                            .leftJoin(
                                    in.flow(ORDERS)
                                            .filter(order ->
                                                    order.orderPriority().equals("1-URGENT"))
                                            .toPairs(Order::customerKey, Order::orderKey),
                                    (segment, order) -> Pair.of(segment, order.isEmpty()))
                            .filter(customer -> customer.value())
                            .toPairs(customer -> customer.key(), _ -> 1L)
                            .reduceByKey(Long::sum)
                            .answer())
            .onTables(tables -> tables.of(CUSTOMERS)
                    .join(tables.of(ORDERS).filter(col("orderPriority").eq("1-URGENT")), JoinType.ANTI, "customerKey")
                    .groupBy("marketSegment")
                    .count())
            .inSql("""
                    SELECT marketSegment, count(*)
                    FROM customers ANTI JOIN (FROM orders WHERE orderPriority = '1-URGENT') USING (customerKey)
                    GROUP BY 1
                    """);

    static final Query PRICE_BY_WEEKDAY = Query.of(
                    List.of(LineItem.DATASET),
                    new ByKey(1),
                    in -> in.flow(LineItem.DATASET)
                            .toPairs(
                                    item -> (long)
                                            item.shipDate().getDayOfWeek().getValue(),
                                    item -> new Ratio(item.extendedPrice(), item.quantity()))
                            .reduceByKey(Ratio::plus)
                            .mapValues(Ratio::value)
                            .answer())
            .onTables(tables -> tables.of(LineItem.DATASET)
                    .groupBy(call("isodow", col("shipDate")).cast("BIGINT"))
                    .agg(col("extendedPrice").sum().div(col("quantity").sum())))
            .inSql("SELECT isodow(shipDate), sum(extendedPrice) / sum(quantity) FROM lineitem GROUP BY 1");

    static final Query BY_DATE = Query.of(
                    List.of(ORDERS),
                    ByDigest.ASCENDING,
                    in -> in.flow(ORDERS)
                            .toPairs(Order::orderDate, order -> Pair.of(order.orderKey(), order.orderPriority()))
                            .sortByKey()
                            .answer())
            .onTables(tables -> tables.of(ORDERS)
                    .select("orderDate", "orderKey", "orderPriority")
                    .sort("orderDate"))
            .inSql("SELECT orderDate, orderKey, orderPriority FROM orders ORDER BY orderDate");

    static final Query MODES_OF_PARTS = Query.of(
                    List.of(SHIPMENTS),
                    ByDigest.ANY_ORDER,
                    in -> in.flow(SHIPMENTS)
                            .map(item -> Pair.of(item.partKey(), item.shipMode()))
                            .distinct()
                            .answer())
            .onTables(
                    tables -> tables.of(SHIPMENTS).select("partKey", "shipMode").distinct())
            .inSql("SELECT DISTINCT partKey, shipMode FROM shipments");

    static final Query BY_REMAINDER = Query.of(
                    List.of(GroupRow.DATASET),
                    new ByKey(2),
                    in -> in.flow(GroupRow.DATASET)
                            .toPairs(row -> Pair.of(row.sparseKey() % 1009, row.v3() > 90), GroupRow::v3)
                            .reduceByKey(Math::max)
                            .answer())
            .onTables(tables -> tables.of(GroupRow.DATASET)
                    .groupBy(col("sparseKey").mod(1009), col("v3").gt(90))
                    .agg(col("v3").max()))
            .inSql("SELECT sparseKey % 1009, v3 > 90, max(v3) FROM groupby GROUP BY 1, 2");

    static final Query EITHER_CONDITION = Query.of(
                    List.of(SHIPMENTS),
                    new ByKey(0),
                    in -> ListAnswer.of(in.flow(SHIPMENTS)
                            .filter(item -> (item.shipMode().endsWith("AIR") && item.discount() > 0.07)
                                    || (item.shipMode().equals("SHIP")
                                            && item.commitDate().isBefore(item.shipDate())))
                            .map(Shipment::extendedPrice)
                            .reduce(Double::sum)))
            .onTables(tables -> tables.of(SHIPMENTS)
                    .filter(col("shipMode")
                            .like("%AIR")
                            .and(col("discount").gt(0.07))
                            .or(col("shipMode").eq("SHIP").and(col("commitDate").lt(col("shipDate")))))
                    .agg(col("extendedPrice").sum()))
            .inSql("""
                    SELECT sum(extendedPrice) FROM shipments
                    WHERE (shipMode IN ('AIR', 'REG AIR') AND discount > 0.07)
                        OR (shipMode = 'SHIP' AND commitDate < shipDate)
                    """);

    static final Query BEST_SELLERS = Query.of(
                    List.of(SHIPMENTS),
                    new ByKey(1),
                    in -> new ListAnswer(in.flow(SHIPMENTS)
                            .toPairs(Shipment::partKey, item -> item.extendedPrice() * (1 - item.discount()))
                            .reduceByKey(Double::sum)
                            .map(Pair::of)
                            .takeOrdered(20, (one, other) -> Double.compare(other.value(), one.value()))))
            .onTables(tables -> tables.of(SHIPMENTS)
                    .groupBy("partKey")
                    .agg(col("extendedPrice")
                            .times(lit(1).minus(col("discount")))
                            .sum()
                            .as("revenue"))
                    .sort(col("revenue").desc())
                    .limit(20))
            .inSql(
                    "SELECT partKey, sum(extendedPrice * (1 - discount)) FROM shipments GROUP BY 1 ORDER BY 2 DESC LIMIT 20");

    static final Query NUMBERS_IN_TEXT = Query.of(
                    List.of(JoinTables.X),
                    new ByKey(0),
                    in -> ListAnswer.of(in.flow(JoinTables.X)
                            .map(row -> Long.parseLong(row.id6().substring(2)))
                            .reduce(Long::sum)))
            .onTables(tables -> tables.of(JoinTables.X)
                    .agg(call("substring", col("id6"), 3).cast("BIGINT").sum()))
            .inSql("SELECT sum(substring(id6, 3)::BIGINT) FROM x");

    static final Query ABOVE_THEIR_MEAN = Query.of(
                    List.of(GroupRow.DATASET),
                    new ByKey(0),
                    in -> ListAnswer.of(in.flow(GroupRow.DATASET)
                            .toPairs(GroupRow::id6, GroupRow::v3)
                            .join(
                                    in.flow(GroupRow.DATASET)
                                            .toPairs(GroupRow::id6, row -> new Ratio(row.v3(), 1))
                                            .reduceByKey(Ratio::plus)
                                            .mapValues(Ratio::value),
                                    (value, mean) -> value - mean)
                            .filter(excess -> excess > 40)
                            .reduce(Double::sum)))
            .onTables(tables -> tables.of(GroupRow.DATASET)
                    .join(
                            tables.of(GroupRow.DATASET)
                                    .groupBy("id6")
                                    .agg(col("v3").mean().as("mean")),
                            "id6")
                    .select(col("v3").minus(col("mean")).as("excess"))
                    .filter(col("excess").gt(40))
                    .agg(col("excess").sum()))
            .inSql("""
                    SELECT sum(v3 - mean)
                    FROM groupby JOIN (SELECT id6, avg(v3) AS mean FROM groupby GROUP BY 1) USING (id6)
                    WHERE v3 - mean > 40
                    """);

    static final Query DECAYED = Query.of(
                    List.of(GroupRow.WITH_NULLS),
                    new ByKey(1),
                    in -> in.flow(GroupRow.WITH_NULLS)
                            .filter(row -> row.v2() != null && row.v3() != null)
                            .toPairs(
                                    GroupRow.WithNulls::id4,
                                    row -> requireNonNull(row.v2()) * Math.exp(requireNonNull(row.v3()) / -50))
                            .reduceByKey(Double::sum)
                            .answer())
            .onTables(tables -> tables.of(GroupRow.WITH_NULLS)
                    .groupBy("id4")
                    .agg(col("v2").times(call("exp", col("v3").div(-50))).sum()))
            .inSql("SELECT id4, sum(v2 * exp(v3 / -50)) FROM groupby_nulls GROUP BY 1");

    record Ratio(double above, double below) {
        Ratio plus(Ratio other) {
            return new Ratio(above + other.above, below + other.below);
        }

        double value() {
            return above / below;
        }
    }

    private UntunedQueries() {}
}
