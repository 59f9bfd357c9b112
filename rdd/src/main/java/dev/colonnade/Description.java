package dev.colonnade;

import static dev.colonnade.Col.call;
import static dev.colonnade.Col.countRows;
import static dev.colonnade.Col.lit;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.colonnade.internal.action.Histogram;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Works out [Table#describe], with one query for the statistics and one for the histograms.
final class Description {
    private static final int BINS = 10;
    private static final String BARS = "▁▂▃▄▅▆▇█";

    /// A query's state grows with its columns, so a wide table is described some at a time.
    private static final int COLUMNS_PER_QUERY = 32;

    /// @param distinct is an estimate
    private record Summary(
            String column,
            String type,
            @Nullable Long count,
            @Nullable Long nulls,
            @Nullable Long distinct,
            @Nullable String min,
            @Nullable String max,
            @Nullable Double mean,
            @Nullable Double stddev,
            @Nullable Double median,
            @Nullable String histogram) {}

    private record Described(Field field, Col value) {
        boolean isNumber() {
            return field.type() instanceof ColumnType.Decimal
                    || Number.class.isAssignableFrom(field.type().shape().javaClass());
        }

        boolean isOrdered() {
            return field.type() instanceof ColumnType.Simple || isNumber();
        }

        /// Null for anything but a finite number, so that one NaN does not hide the rest.
        /// Numbers may turn out to be text while they are read.
        Col finite() {
            Col number = (isNumber() ? value : lit(null)).tryCast("DOUBLE");
            return Col.when(call("isfinite", number), number);
        }

        /// Halfway between the two middle values, which are the same one among an odd number.
        Col median() {
            return finite().approxQuantile(0.5)
                    .div(2)
                    .plus(finite().approxQuantile(Math.nextUp(0.5)).div(2));
        }

        /// In the order that [#summary] takes them.
        List<Col> statistics() {
            Col ordered = isOrdered() ? value : lit(null);
            Col count = field.type() instanceof ColumnType.Unsupported ? lit(null) : value.count();
            return List.of(
                    count,
                    countRows().minus(count),
                    isOrdered() ? call("least", value.approxCountDistinct(), count) : lit(null),
                    ordered.min().cast("VARCHAR"),
                    ordered.max().cast("VARCHAR"),
                    finite().mean(),
                    finite().stddev(),
                    median(),
                    finite().min(),
                    finite().max());
        }

        Summary summary(List<@Nullable Object> values, @Nullable String histogram) {
            return new Summary(
                    field.name(),
                    field.type().toString(),
                    (Long) values.get(0),
                    (Long) values.get(1),
                    (Long) values.get(2),
                    (String) values.get(3),
                    (String) values.get(4),
                    (Double) values.get(5),
                    (Double) values.get(6),
                    (Double) values.get(7),
                    histogram);
        }

        /// How many values are below each bin's upper edge.
        List<Col> counts(List<@Nullable Object> statistics) {
            if (!(statistics.get(8) instanceof Double min && statistics.get(9) instanceof Double max) || min >= max) {
                return List.of();
            }
            double[] edges = Histogram.evenEdges(min, max, BINS);
            return IntStream.rangeClosed(1, BINS)
                    .mapToObj(bin -> bin == BINS
                            ? finite().count()
                            : Col.when(finite().lt(edges[bin]), 1).count())
                    .toList();
        }
    }

    private Description() {}

    static Table of(Table table, Supplier<List<Field>> schema, Colonnade context) {
        List<Summary> summaries = new ArrayList<>();
        List<Field> fields;
        // Reading a column may widen its type, and then other statistics apply.
        do {
            fields = schema.get();
            summaries.clear();
            for (int from = 0; from < fields.size(); from += COLUMNS_PER_QUERY) {
                List<Described> some = new ArrayList<>();
                for (int column = from; column < Math.min(fields.size(), from + COLUMNS_PER_QUERY); column++) {
                    some.add(
                            new Described(fields.get(column), table.allColumns().get(column)));
                }
                summaries.addAll(describe(table, some));
            }
        } while (!fields.equals(schema.get()));
        return context.parallelize(summaries, 1).toTable();
    }

    private static List<Summary> describe(Table table, List<Described> columns) {
        List<List<@Nullable Object>> statistics =
                aggregate(table, columns.stream().map(Described::statistics).toList());
        List<List<@Nullable Object>> counts = aggregate(
                table,
                IntStream.range(0, columns.size())
                        .mapToObj(index -> columns.get(index).counts(statistics.get(index)))
                        .toList());
        return IntStream.range(0, columns.size())
                .mapToObj(index -> columns.get(index).summary(statistics.get(index), bars(counts.get(index))))
                .toList();
    }

    /// The value of each aggregate, in the same lists.
    private static List<List<@Nullable Object>> aggregate(Table table, List<List<Col>> aggregates) {
        Col[] all = aggregates.stream().flatMap(List::stream).toArray(Col[]::new);
        List<@Nullable Object> values = all.length == 0
                ? List.of()
                : table.agg(all).collect().getFirst().values();
        List<List<@Nullable Object>> split = new ArrayList<>();
        int from = 0;
        for (List<Col> some : aggregates) {
            split.add(values.subList(from, from + some.size()));
            from += some.size();
        }
        return split;
    }

    /// An empty bin is a space, so that a single value shows.
    private static @Nullable String bars(List<@Nullable Object> cumulative) {
        long[] below = Stream.concat(Stream.of(0L), cumulative.stream())
                .mapToLong(count -> (Long) requireNonNull(count))
                .toArray();
        long[] counts = IntStream.range(1, below.length)
                .mapToLong(bin -> below[bin] - below[bin - 1])
                .toArray();
        long most = LongStream.of(counts).max().orElse(0);
        return most == 0
                ? null
                : LongStream.of(counts)
                        .mapToObj(count -> count == 0
                                ? " "
                                : String.valueOf(BARS.charAt((int) Math.ceilDiv(count * BARS.length(), most) - 1)))
                        .collect(joining());
    }
}
