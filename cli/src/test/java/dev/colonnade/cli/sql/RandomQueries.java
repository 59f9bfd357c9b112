package dev.colonnade.cli.sql;

import static java.util.stream.Collectors.joining;

import dev.colonnade.cli.sql.RandomExpressions.Kind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Random queries whose answers are definite: one with a limit is sorted by all its outputs.
final class RandomQueries {
    record Query(String sql, boolean isOrdered) {}

    private record From(String sql, List<String> aliases) {}

    private static final List<String> TABLES =
            List.of("wide", "wide", "wide", "narrow", "narrow", "single", "nulls", "nothing");
    private static final String COLUMNS = "k, n, x, m, s, d, b";

    private final Random random;
    private final List<String> named = new ArrayList<>();

    RandomQueries(long seed) {
        this.random = new Random(new SplittableRandom(seed).nextLong());
    }

    /// Small tables with nulls, NaN, both zeros, and many duplicates.
    static void defineTables(Oracle oracle) throws SQLException {
        String rows = """
                SELECT [0, 1, 2, 3, 3, 5, NULL][1 + (hash(i, 1) %% 7)::INT]::INTEGER AS k,
                    [-2, 0, 1, 2, 4, 9, NULL][1 + (hash(i, 2) %% 7)::INT]::BIGINT AS n,
                    ['0', '-0.0', '1', '2.5', '-3.25', 'NaN', NULL][1 + (hash(i, 3) %% 7)::INT]::DOUBLE AS x,
                    [0, 1.5, 2, -7.25, 99.99, NULL][1 + (hash(i, 4) %% 6)::INT]::DECIMAL(9, 2) AS m,
                    ['', 'a', 'ab', 'aB', ' b ', 'é😀', '12', NULL][1 + (hash(i, 5) %% 8)::INT] AS s,
                    ['2024-02-29', '2024-01-31', '1969-12-31', NULL][1 + (hash(i, 6) %% 4)::INT]::DATE AS d,
                    [true, false, NULL][1 + (hash(i, 7) %% 3)::INT] AS b
                FROM range(%d, %d) AS numbers(i)""";
        oracle.define("wide", rows.formatted(0, 40));
        oracle.define("narrow", rows.formatted(35, 45));
        oracle.define("single", rows.formatted(3, 4));
        oracle.define("nothing", rows.formatted(0, 0));
        oracle.define("nulls", "SELECT wide.* FROM range(3) LEFT JOIN wide ON false");
    }

    Query next() {
        String with = chance(5) ? "WITH named AS " + subquery() + " " : "";
        if (!with.isEmpty()) {
            named.addAll(List.of("named", "named", "named", "named"));
        }
        Query query = select();
        return new Query(with + query.sql(), query.isOrdered());
    }

    private boolean chance(int oneIn) {
        return random.nextInt(oneIn) == 0;
    }

    private String oneOf(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private List<String> several(int least, Supplier<String> part) {
        return Stream.generate(part).limit(least + (long) random.nextInt(3)).toList();
    }

    private String table() {
        List<String> names = Stream.concat(TABLES.stream(), named.stream()).toList();
        return chance(5) ? subquery() : names.get(random.nextInt(names.size()));
    }

    /// It has the columns of any table.
    private String subquery() {
        var values = new RandomExpressions(random, List.of("i"));
        String from = " FROM " + table() + " AS i";
        return "("
                + switch (random.nextInt(6)) {
                    case 0 -> "SELECT *" + from + " WHERE " + values.condition();
                    case 1 -> "SELECT DISTINCT i.*" + from;
                    case 2 -> "SELECT *" + from + " ORDER BY ALL" + direction() + limit();
                    case 3 ->
                        "SELECT *" + from + oneOf(" UNION", " UNION ALL") + " SELECT " + COLUMNS + " FROM " + table()
                                + " AS j";
                    case 4 ->
                        "SELECT k, count(*) % 7 AS n, max(x) AS x, min(m) AS m, min(s) AS s, max(d) AS d, b" + from
                                + " GROUP BY k, b";
                    default ->
                        "SELECT " + values.of(Kind.WHOLE) + " % 5 AS k, n, x, m, " + values.of(Kind.TEXT) + " AS s, d, "
                                + values.condition() + " AS b" + from;
                }
                + ")";
    }

    private From from() {
        var sql = new StringBuilder(table() + " AS p");
        List<String> aliases = new ArrayList<>(List.of("p"));
        if (chance(12)) {
            return new From(sql + oneOf(", ", " CROSS JOIN ") + table() + " AS q", List.of("p", "q"));
        }
        for (String alias : List.of("q", "r").subList(0, Math.max(0, random.nextInt(4) - 1))) {
            String type = oneOf("", "INNER ", "LEFT ", "RIGHT ", "FULL OUTER ", "SEMI ", "ANTI ");
            sql.append(" " + type + "JOIN " + table() + " AS " + alias
                    + (alias.equals("q") && chance(3)
                            ? oneOf(" USING (k)", " USING (s, b)", " USING (x)")
                            : on(aliases, alias)));
            if (!type.equals("SEMI ") && !type.equals("ANTI ")) {
                aliases.add(alias);
            }
        }
        return new From(sql.toString(), aliases);
    }

    private String on(List<String> aliases, String alias) {
        var left = new RandomExpressions(random, aliases);
        var right = new RandomExpressions(random, List.of(alias));
        Kind kind = left.oneOf(List.of(Kind.values()));
        return " ON " + left.column(kind) + " = " + (chance(4) ? right.of(kind) : right.column(kind))
                + (chance(3) ? " AND " + (chance(2) ? left : right).condition() : "");
    }

    private String where(RandomExpressions values) {
        List<String> conditions = new ArrayList<>();
        if (chance(2)) {
            conditions.add(values.condition());
        }
        if (chance(8)) {
            conditions.add(values.column(Kind.WHOLE) + " IN (SELECT n FROM " + table() + " AS c)");
        }
        return conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions);
    }

    private Query select() {
        From from = from();
        var values = new RandomExpressions(random, from.aliases());
        boolean isGrouped = chance(2);
        boolean isDistinct = chance(6);
        List<String> keys = several(isGrouped ? 0 : 1, values::any);
        List<String> outputs = isGrouped
                ? Stream.concat(keys.stream(), several(1, values::aggregate).stream())
                        .toList()
                : keys;
        String sql = "SELECT " + (isDistinct ? "DISTINCT " : "")
                + IntStream.range(0, outputs.size())
                        .mapToObj(index -> outputs.get(index) + " AS c" + index)
                        .collect(joining(", "))
                + " FROM " + from.sql() + where(values) + (isGrouped ? grouping(keys, values) : "");
        if (chance(2)) {
            return new Query(sql, false);
        }
        String unselected =
                isDistinct || chance(2) ? "" : (isGrouped ? values.aggregate() : values.any()) + direction() + ", ";
        String order = IntStream.range(0, outputs.size())
                .mapToObj(index -> reference(outputs, index) + direction())
                .collect(joining(", "));
        return new Query(sql + " ORDER BY " + unselected + order + (chance(2) ? limit() : ""), true);
    }

    private String grouping(List<String> keys, RandomExpressions values) {
        String listed = chance(4)
                ? "ALL"
                : IntStream.range(0, keys.size())
                        .mapToObj(index -> reference(keys, index))
                        .collect(joining(", "));
        return (keys.isEmpty() ? "" : " GROUP BY " + listed)
                + (chance(3)
                        ? " HAVING "
                                + oneOf(
                                        "count(*) > 1",
                                        values.aggregate() + " IS NOT NULL",
                                        "c" + keys.size() + " IS NOT NULL")
                        : "");
    }

    private String reference(List<String> outputs, int index) {
        return oneOf(outputs.get(index), "c" + index, String.valueOf(index + 1));
    }

    private String direction() {
        return oneOf("", " ASC", " DESC") + oneOf("", "", " NULLS FIRST", " NULLS LAST");
    }

    private String limit() {
        return oneOf(" LIMIT 0", " LIMIT 1", " LIMIT 5", " LIMIT 20", " LIMIT 4 OFFSET 2", " OFFSET 3");
    }
}
