package dev.colonnade.bench.features;

import static dev.colonnade.Col.col;
import static dev.colonnade.Col.when;
import static dev.colonnade.bench.features.Results.kept;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.groupingByConcurrent;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.summarizingDouble;
import static java.util.stream.Collectors.summingDouble;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.colonnade.Col;
import dev.colonnade.JoinType;
import dev.colonnade.Pair;
import dev.colonnade.bench.features.Sales.Sale;
import dev.colonnade.bench.features.Sales.Shop;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The operators, functions and aggregates of tables.
final class TableFeatures {
    private static final Col PRICE = col("price");
    private static final int BINS = 10;
    private static final Col NOTE = col("note");

    private final Catalogue<Sales> all = new Catalogue<>("table", Sales::load);

    private TableFeatures() {}

    static Catalogue<Sales> catalogue() {
        var features = new TableFeatures();
        features.addOperators();
        features.addJoins();
        features.addFunctions();
        features.addAggregates();
        return features.all;
    }

    private void addOperators() {
        all.add(
                "filter",
                in -> kept(in.table().filter(PRICE.lt(500))),
                in -> kept(in.stream().filter(sale -> sale.price() < 500)));
        all.add(
                "sort",
                in -> kept(in.table().sort("price")),
                in -> kept(in.stream().sorted(Comparator.comparingDouble(Sale::price))));
        all.add(
                "sort-by-two",
                in -> kept(in.table().sort("city", "day")),
                in -> kept(in.stream().sorted(Comparator.comparing(Sale::city).thenComparing(Sale::day))));
        all.add(
                "limit",
                in -> kept(in.table().limit(in.list().size() / 2)),
                in -> kept(in.stream().limit(in.list().size() / 2)));
        all.add(
                "distinct",
                in -> kept(in.table().select("city", "day").distinct()),
                in -> kept(in.stream()
                        .map(sale -> Pair.of(sale.city(), sale.day()))
                        .unordered()
                        .distinct()));
        all.add(
                "union",
                in -> kept(in.table().union(in.table())),
                in -> kept(Stream.concat(in.stream(), in.list().parallelStream())));
        all.addRough(
                "sample",
                in -> kept(in.table().sample(0.5, 1)),
                in -> kept(in.stream().filter(_ -> ThreadLocalRandom.current().nextBoolean())));
        all.add(
                "collect",
                in -> in.table().select("shop", "price").collect().size(),
                in -> kept(in.stream().map(sale -> List.of(sale.shop(), sale.price()))));
        all.add(
                "describe",
                in -> in.table().select("price").describe().collect().isEmpty() ? 0 : 1,
                in -> describe(in).isEmpty() ? 0 : 1);
        all.add(
                "top-of-groups",
                in -> kept(in.table().select("shop", "price").groupBy("shop").top(1, PRICE.desc())),
                in -> in.stream()
                        .collect(groupingBy(Sale::shop, Collectors.maxBy(Comparator.comparingDouble(Sale::price))))
                        .size());
    }

    /// The same statistics: the least and the greatest, mean, deviation, distinct values, median and a histogram.
    private static List<?> describe(Sales in) {
        double[] sorted = sortedPrices(in.stream());
        int last = sorted.length - 1;
        double mean = Arrays.stream(sorted).parallel().average().orElseThrow();
        double squares = Arrays.stream(sorted)
                .parallel()
                .map(price -> (price - mean) * (price - mean))
                .sum();
        long changes = IntStream.range(0, last)
                .parallel()
                .filter(row -> sorted[row] != sorted[row + 1])
                .count();
        int[] edges = IntStream.range(1, BINS)
                .map(bin -> Arrays.binarySearch(sorted, sorted[0] + (sorted[last] - sorted[0]) * bin / BINS))
                .toArray();
        return List.of(sorted[0], sorted[last], mean, Math.sqrt(squares / last), changes + 1, sorted[last / 2], edges);
    }

    private void addJoins() {
        for (JoinType type : List.of(JoinType.INNER, JoinType.LEFT, JoinType.SEMI, JoinType.ANTI)) {
            all.add(
                    "join-" + type.name().toLowerCase(Locale.ROOT),
                    in -> kept(in.table()
                            .select("shop", "price")
                            .join(in.shopTable().filter(col("area").lt(0.5)), type, "shop")),
                    in -> kept(join(in, type)));
        }
    }

    private static Stream<?> join(Sales in, JoinType type) {
        Map<Integer, Double> areas =
                in.shops().stream().filter(shop -> shop.area() < 0.5).collect(toMap(Shop::shop, Shop::area));
        Stream<Sale> wanted = in.stream()
                .filter(sale -> type == JoinType.LEFT || areas.containsKey(sale.shop()) == (type != JoinType.ANTI));
        return type == JoinType.SEMI || type == JoinType.ANTI
                ? wanted
                : wanted.map(sale -> Pair.of(sale, areas.get(sale.shop())));
    }

    private void addFunctions() {
        number("arithmetic", PRICE.times(1.2).plus(col("shop")), sale -> sale.price() * 1.2 + sale.shop());
        number("sqrt", PRICE.sqrt(), sale -> Math.sqrt(sale.price()));
        number("round", PRICE.round(1), sale -> Math.round(sale.price() * 10) / 10.0);
        number("orElse", col("tip").orElse(0), sale -> Objects.requireNonNullElse(sale.tip(), 0.0));
        number("when", when(PRICE.gt(500), PRICE).otherwise(0), sale -> sale.price() > 500 ? sale.price() : 0);
        number("year", col("day").year(), sale -> sale.day().getYear());
        number("length", NOTE.length(), sale -> sale.note().length());
        text("upper", NOTE.upper(), sale -> sale.note().toUpperCase(Locale.ROOT));
        text("trim", NOTE.trim(), sale -> sale.note().strip());
        text("cast", col("shop").cast("VARCHAR"), sale -> Integer.toString(sale.shop()));
        test("like", NOTE.like("%77"), sale -> sale.note().endsWith("77"));
        test("contains", NOTE.contains("77"), sale -> sale.note().contains("77"));
        test("startsWith", NOTE.startsWith("Order 7"), sale -> sale.note().startsWith("Order 7"));
        test(
                "in",
                col("city").in("City 1", "City 2"),
                sale -> sale.city().equals("City 1") || sale.city().equals("City 2"));
    }

    private void number(String name, Col column, ToDoubleFunction<Sale> plain) {
        all.add(
                name,
                in -> kept(in.table().select(column)),
                in -> in.stream().mapToDouble(plain).toArray().length);
    }

    private void text(String name, Col column, Function<Sale, String> plain) {
        all.add(
                name,
                in -> kept(in.table().select(column)),
                in -> kept(in.stream().map(plain)));
    }

    private void test(String name, Col condition, Predicate<Sale> plain) {
        all.add(
                name,
                in -> in.table().filter(condition).count(),
                in -> in.stream().filter(plain).count());
    }

    private void addAggregates() {
        all.add(
                "count-by-many",
                in -> kept(in.table().groupBy("customer").count()),
                in -> in.stream()
                        .collect(groupingByConcurrent(Sale::customer, counting()))
                        .size());
        byCity("sum", PRICE.sum(), summingDouble(Sale::price));
        byCity("max", PRICE.max(), Collectors.maxBy(Comparator.comparingDouble(Sale::price)));
        byCity(
                "mean-with-nulls",
                col("tip").mean(),
                Collectors.filtering(
                        sale -> sale.tip() != null, Collectors.averagingDouble(sale -> requireNonNull(sale.tip()))));
        byCity(
                "variance",
                PRICE.variance(),
                Collectors.teeing(
                        summarizingDouble(Sale::price), summingDouble(sale -> sale.price() * sale.price()), Pair::of));
        byCity(
                "covariance",
                PRICE.covariance(col("shop")),
                Collectors.teeing(
                        summarizingDouble(Sale::price), summingDouble(sale -> sale.price() * sale.shop()), Pair::of));
        byCity("countDistinct", col("customer").countDistinct(), mapping(Sale::customer, toSet()));
        byCity("approxCountDistinct", col("customer").approxCountDistinct(), Estimates.distinct(Sale::customer));
        byCity("median", PRICE.median(), collectingAndThen(toList(), sales -> sortedPrices(sales.parallelStream())));
        byCity(
                "approxQuantile",
                PRICE.approxQuantile(0.9),
                collectingAndThen(toList(), sales -> sortedPrices(sales.parallelStream())));
    }

    private void byCity(String name, Col aggregate, Collector<Sale, ?, ?> plain) {
        all.add(
                name,
                in -> kept(in.table().groupBy("city").agg(aggregate)),
                in -> in.stream().collect(groupingBy(Sale::city, plain)).size());
    }

    private static double[] sortedPrices(Stream<Sale> sales) {
        return sales.mapToDouble(Sale::price).sorted().toArray();
    }
}
