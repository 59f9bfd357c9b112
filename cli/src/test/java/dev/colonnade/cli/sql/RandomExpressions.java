package dev.colonnade.cli.sql;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/// Random SQL expressions that cannot fail, over tables that all have the same columns.
final class RandomExpressions {
    /// The kinds of value, each with its columns and some constants. A rule's `{KIND}` is another expression.
    @SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
    enum Kind {
        WHOLE(
                List.of("k", "n"),
                List.of("0", "1", "2", "3", "-1", "7"),
                "({WHOLE} + {WHOLE})",
                "({WHOLE} - {WHOLE} * {WHOLE})",
                "({WHOLE} % 3)",
                "({WHOLE} // 2)",
                "(- {WHOLE})",
                "abs({WHOLE})",
                "length({TEXT})",
                "EXTRACT(YEAR FROM {DAY}) % 10",
                "month({DAY})",
                "CAST({MONEY} AS INTEGER) % 9",
                "({TRUTH})::INTEGER",
                "TRY_CAST({TEXT} AS BIGINT) % 9"),
        REAL(
                List.of("x"),
                List.of("1e0", "2.5e0", "0e0"),
                "({REAL} + {WHOLE})",
                "({REAL} * {REAL})",
                "({WHOLE} / 4)",
                "({REAL} - {REAL})",
                "abs({REAL})",
                "CAST({WHOLE} AS DOUBLE)"),
        MONEY(
                List.of("m"),
                List.of("1.5", "0.25", "-2.00"),
                "({MONEY} + {MONEY})",
                "({MONEY} * 1.5)",
                "({MONEY} - {WHOLE})",
                "CAST({WHOLE} AS DECIMAL(12, 1))"),
        TEXT(
                List.of("s"),
                List.of("'a'", "''", "'it''s'", "'b'"),
                "({TEXT} || {TEXT})",
                "upper({TEXT})",
                "substring({TEXT} FROM 2 FOR 2)",
                "trim({TEXT})",
                "CAST({WHOLE} AS VARCHAR)"),
        DAY(
                List.of("d"),
                List.of("DATE '2024-02-29'", "DATE '2023-12-31'"),
                "CAST({DAY} + INTERVAL 1 MONTH AS DATE)",
                "CAST({DAY} - INTERVAL '40' DAY AS DATE)"),
        TRUTH(
                List.of("b"),
                List.of("TRUE", "FALSE"),
                "({WHOLE} < {WHOLE})",
                "({WHOLE} = {WHOLE})",
                "({REAL} >= {REAL})",
                "({REAL} <> {WHOLE})",
                "({MONEY} > {MONEY})",
                "({MONEY} <= {WHOLE})",
                "({TEXT} < {TEXT})",
                "({TEXT} = {TEXT})",
                "({DAY} > {DAY})",
                "({TRUTH} AND {TRUTH})",
                "({TRUTH} OR {TRUTH} AND {TRUTH})",
                "(NOT {TRUTH})",
                "({WHOLE} IS NULL)",
                "({TEXT} IS NOT NULL)",
                "({TRUTH} IS NOT TRUE)",
                "({REAL} IS DISTINCT FROM {REAL})",
                "({WHOLE} IS NOT DISTINCT FROM {WHOLE})",
                "({WHOLE} IN (1, 2, {WHOLE}))",
                "({WHOLE} NOT IN (0, 3))",
                "({WHOLE} NOT IN (1, NULL))",
                "({TEXT} IN ('a', 'ab'))",
                "({WHOLE} BETWEEN 0 AND {WHOLE})",
                "({REAL} NOT BETWEEN -1 AND 1.5)",
                "({TEXT} LIKE 'a%')",
                "({TEXT} NOT LIKE '_b%')",
                "({TEXT} ILIKE '%B')");

        final List<String> columns;
        final List<String> constants;
        final List<String> rules;

        Kind(List<String> columns, List<String> constants, String... rules) {
            this.columns = columns;
            this.constants = constants;
            this.rules = List.of(rules);
        }
    }

    private static final List<String> ANY_KIND = List.of(
            "CASE WHEN {TRUTH} THEN {SAME} ELSE {SAME} END",
            "CASE {WHOLE} WHEN 1 THEN {SAME} WHEN 2 THEN {SAME} END",
            "coalesce({SAME}, {SAME})");

    private static final List<String> AGGREGATES = List.of(
            "count(*)",
            "count({TEXT})",
            "count(DISTINCT {WHOLE})",
            "count(DISTINCT {REAL})",
            "sum({WHOLE})",
            "sum({MONEY})",
            "sum({REAL})",
            "min({REAL})",
            "max({REAL})",
            "min({TEXT})",
            "max({DAY})",
            "max({MONEY})",
            "min({TRUTH})",
            "max({WHOLE}) - min({WHOLE})",
            "sum({WHOLE}) + count(*)",
            "round(avg({WHOLE}) * 1024)");

    private static final Pattern HOLE = Pattern.compile("\\{(\\w+)}");

    private final Random random;
    private final List<String> tables;

    RandomExpressions(Random random, List<String> tables) {
        this.random = random;
        this.tables = tables;
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /// An expression of any kind, which is not a bare constant.
    String any() {
        return of(oneOf(List.of(Kind.values())));
    }

    String of(Kind kind) {
        return random.nextInt(3) == 0 ? column(kind) : compound(kind, 2);
    }

    String condition() {
        return compound(Kind.TRUTH, 1 + random.nextInt(2));
    }

    String aggregate() {
        return fill(oneOf(AGGREGATES), Kind.WHOLE, 2);
    }

    String column(Kind kind) {
        return oneOf(tables) + "." + oneOf(kind.columns);
    }

    private String compound(Kind kind, int depth) {
        return fill(oneOf(random.nextInt(5) == 0 ? ANY_KIND : kind.rules), kind, depth);
    }

    /// The first hole never gets a constant, so that DuckDB cannot fold an expression to a null without a type.
    private String fill(String rule, Kind same, int depth) {
        return HOLE.matcher(rule).replaceAll(hole -> {
            Kind kind = hole.group(1).equals("SAME") ? same : Kind.valueOf(hole.group(1));
            if (hole.start() > rule.indexOf('{') && random.nextInt(3) == 0) {
                return oneOf(kind.constants);
            }
            return depth > 1 && random.nextInt(3) == 0 ? compound(kind, depth - 1) : column(kind);
        });
    }
}
