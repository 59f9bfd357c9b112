package dev.colonnade.bench.data;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A table with too many columns for a record, which DuckDB generates from hashes of each row's number. Its first
/// column is `bucket`, the row's number modulo 1,000.
///
/// @param version to be raised when the rows change
/// @param latent terms in the row's number `i`, each with its name, that the columns may use
/// @param columns the SQL of each column after the first, by name
public record WideTable(
        String name, int version, int rowsPerScale, List<String> latent, SequencedMap<String, String> columns) {
    /// The column that answers are summed by.
    public static final String BUCKET = "bucket";

    /// How many values each categorical column of Criteo's display advertising data has, up to 100,000.
    private static final int[] CATEGORIES = {
        1460, 583, 100_000, 100_000, 305, 24, 12_517, 633, 3, 93_145, 5683, 100_000, 3194, 27, 14_992, 100_000, 10,
        5652, 2173, 4, 100_000, 18, 15, 100_000, 105, 100_000
    };

    private static final int COUNTS = 13;
    private static final int READINGS = 64;
    private static final int FACTORS = 16;

    /// The shape of Criteo's clicks: integers `i1` to `i13` with a long tail, a few negatives and up to 65% nulls, and
    /// strings `c1` to `c26` of eight hexadecimal digits, whose frequencies follow Zipf's law.
    public static final WideTable CLICKS = new WideTable("clicks", 1, 5_000_000, List.of(), clicks());

    /// Doubles `x1` to `x64` on different scales, each a mix of 16 factors and some noise.
    public static final WideTable SENSORS = new WideTable("sensors", 1, 1_000_000, factors(), sensors());

    /// The names of the columns that start with a letter.
    public List<String> names(char prefix) {
        return columns.keySet().stream()
                .filter(name -> name.charAt(0) == prefix)
                .toList();
    }

    String query(long rows) {
        var selected = new StringJoiner(", ").add("(i % 1000)::INTEGER AS " + BUCKET);
        columns.forEach((column, sql) -> selected.add(sql + " AS " + column));
        return "SELECT %s FROM (SELECT %s FROM range(%s) AS numbers(i))"
                .formatted(
                        selected, Stream.concat(Stream.of("i"), latent.stream()).collect(joining(", ")), rows);
    }

    /// From 0 up to 1, and unrelated to any other stream's.
    private static String uniform(int stream) {
        return "(hash(i * 256 + %s) >> 11)::DOUBLE / %s".formatted(stream, 1L << 53);
    }

    private static SequencedMap<String, String> clicks() {
        SequencedMap<String, String> columns = new LinkedHashMap<>();
        for (int index = 1; index <= COUNTS; index++) {
            columns.put(
                    "i" + index,
                    "CASE WHEN %s >= %s THEN floor(exp(%s * %s))::INTEGER - 2 END"
                            .formatted(uniform(index), 0.05 * index, 3 + index % 8, uniform(20 + index)));
        }
        for (int index = 1; index <= CATEGORIES.length; index++) {
            String rank = "floor(pow(%s, %s))::BIGINT".formatted(CATEGORIES[index - 1] + 1, uniform(40 + index));
            columns.put(
                    "c" + index, "right(hex((hash(%s * 256 + %s) >> 32) + %s), 8)".formatted(rank, index, 1L << 32));
        }
        return columns;
    }

    private static List<String> factors() {
        return IntStream.range(0, FACTORS)
                .mapToObj(factor -> uniform(factor) + " AS f" + factor)
                .toList();
    }

    private static SequencedMap<String, String> sensors() {
        var random = new SplittableRandom(READINGS);
        SequencedMap<String, String> columns = new LinkedHashMap<>();
        for (int index = 1; index <= READINGS; index++) {
            String mix = IntStream.range(0, FACTORS)
                    .mapToObj(factor -> random.nextGaussian() * Math.pow(0.9, factor) + "::DOUBLE * f" + factor)
                    .collect(joining(" + "));
            columns.put("x" + index, "%s * (10 + %s + %s / 2)".formatted(index, mix, uniform(FACTORS + index)));
        }
        return columns;
    }
}
