package dev.colonnade;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.kernels.sort.SortKey;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.scheduler.Attempt;
import dev.colonnade.internal.scheduler.Stage;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.source.ListSource;
import dev.colonnade.internal.table.Lowered;
import dev.colonnade.internal.table.aggregate.AggregateCall;
import dev.colonnade.internal.table.aggregate.Aggregates;
import dev.colonnade.internal.table.aggregate.TopPerGroup;
import dev.colonnade.internal.table.term.QueryException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Aggregates and the first rows of groups, against DuckDB.
class AggregatesTest {
    private static final Pattern CALL = Pattern.compile("(\\w+)\\((DISTINCT )?(.*)\\)");

    /// Group 0 has half of the rows, and in group 3 the nullable columns have no values.
    private static final String MIXED = """
            SELECT i AS id, g, nullif('k' || draw(i, 2, 5), 'k0') AS name,
                [0.0::DOUBLE, -(0.0::DOUBLE), 'nan'::DOUBLE, 1.5, NULL][1 + draw(i, 3, 5)] AS odd,
                draw(i, 4, 2000000000)::INTEGER AS sure,
                CASE WHEN has THEN (draw(i, 5, 200) - 100)::TINYINT END AS tiny,
                CASE WHEN has THEN draw(i, 6, 2000000000000) - 1000000000000 END AS big,
                CASE WHEN has THEN draw(i, 7, 100000) / 7 - 5000 END AS x,
                CASE WHEN draw(i, 8, 9) > 0 THEN (draw(i, 9, 1000) / 8 - 60)::FLOAT END AS y,
                CASE WHEN has THEN ((draw(i, 10, 100000) - 50000) / 100)::DECIMAL(15, 2) END AS price,
                CASE WHEN has THEN (draw(i, 11, 100000) / 10000)::DECIMAL(8, 4) END AS rate,
                CASE WHEN has THEN ((draw(i, 12, 40) - 20) || '00000000000000000000.125')::DECIMAL(30, 3) END AS wide,
                CASE WHEN has THEN ['', 'a', '😀', 'ｱ'][1 + draw(i, 13, 4)] || repeat('z', draw(i, 14, 20)) END AS text,
                CASE WHEN has THEN [[], [1.5, NULL], [1.5], [1e-7, 2]][1 + draw(i, 18, 4)]::FLOAT[] END AS list,
                CASE WHEN has THEN draw(i, 15, 40) > 0 END AS flag,
                CASE WHEN has THEN DATE '1969-01-01' + draw(i, 16, 900)::INTEGER END AS day
            FROM (SELECT *, g <> 3 AND draw(i, 17, 10) > 0 AS has
                FROM (SELECT i, greatest(0, draw(i, 1, 60) - 30)::INTEGER AS g FROM range(3000) AS r(i)))
            """;

    private static OracleRows mixed;

    @RegisterExtension
    final Contexts contexts = new Contexts();

    @BeforeAll
    static void generate() throws SQLException {
        mixed = new OracleRows(MIXED);
    }

    @AfterAll
    static void drop() throws SQLException {
        mixed.close();
    }

    private static List<String> split(String list, String separator) {
        return list.isEmpty() ? List.of() : List.of(list.split(separator));
    }

    private static AggregateCall parse(String text, OracleRows rows, int keys) {
        Matcher call = CALL.matcher(text);
        assertThat(call.matches()).as(text).isTrue();
        List<String> arguments = split(call.group(3), ", ");
        int columns = Aggregates.columnArguments(call.group(1), arguments.size());
        return new AggregateCall(
                call.group(1),
                arguments.stream()
                        .limit(columns)
                        .map(name -> keys + rows.position(name))
                        .toList(),
                arguments.stream().skip(columns).<Object>map(BigDecimal::new).toList(),
                call.group(2) != null);
    }

    private static Lowered plan(Lowered input, OracleRows rows, int keys, String calls) {
        return Aggregates.plan(
                input,
                keys,
                split(calls, "; ").stream().map(call -> parse(call, rows, keys)).toList(),
                3);
    }

    private static Lowered plan(OracleRows rows, String keys, String calls, int partitions) {
        List<String> names = split(keys, ", ");
        return plan(rows.plan(names, partitions), rows, names.size(), calls);
    }

    private static List<List<Object>> sorted(List<List<Object>> rows, int keys) {
        return rows.stream()
                .map(row -> Map.entry(row.subList(0, keys).toString().replace("-0.0", "0.0"), row))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    private static void compare(Colonnade ctx, OracleRows rows, String keys, String calls, int partitions)
            throws SQLException {
        List<String> names = Stream.concat(split(keys, ", ").stream(), split(calls, "; ").stream())
                .toList();
        // Few distinct values are counted exactly.
        String sql = ("SELECT " + String.join(", ", names) + " FROM t GROUP BY (" + keys + ")")
                .replace("approx_count_distinct(", "count(DISTINCT ")
                .replace("approx_quantile(", "quantile_disc(")
                .replace("any_value(", "min(");
        int width = split(keys, ", ").size();
        OracleRows.assertSame(
                sorted(OracleRows.run(ctx, plan(rows, keys, calls, partitions)), width),
                sorted(rows.query(sql), width),
                names);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "count(); count(x); count(sure); count(wide); sum(sure); sum(tiny); sum(big); sum(x); sum(y); sum(flag)",
                "sum(price); sum(rate); sum(wide); avg(sure); avg(big); mean(x); avg(price); avg(wide); sum(odd)",
                "min(tiny); max(big); min(x); max(y); min(odd); max(odd); min(price); max(day); min(sure); any_value(day)",
                "min(text); max(text); min(wide); max(wide); bool_and(flag); bool_or(flag); any_value(name); sum(x)",
                "var_samp(x); var_pop(x); stddev(price); stddev_pop(wide); covar_samp(x, y); covar_pop(x, big); corr(x, y)",
                "count(DISTINCT odd); count(); max(text); stddev(x); sum(big); approx_count_distinct(tiny)",
                "sum(DISTINCT tiny); avg(DISTINCT tiny); count(DISTINCT list); sum(DISTINCT wide); min(DISTINCT x)",
                "median(x); median(tiny); median(price); median(text); median(day); median(y); quantile_cont(wide, 1); median(sure)",
                "quantile_cont(big, 0.3); quantile_cont(x, 1); quantile_disc(x, 0.1); quantile_disc(wide, 0); quantile_disc(odd, 0.9)",
                "approx_count_distinct(text); approx_count_distinct(odd); approx_quantile(x, 0.25); approx_quantile(day, 0.5)",
                "median(x); stddev(x); count(DISTINCT day); count(DISTINCT name); min(text); sum(wide)"
            })
    void agreesWithDuckDb(String calls) throws SQLException {
        Colonnade ctx = contexts.open();
        compare(ctx, mixed, "", calls, 2);
        compare(ctx, mixed, "g", calls, 7);
        compare(ctx, mixed, "name, odd", calls, 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"wide", "list", "flag, day", "odd, text, tiny", "id"})
    void groupsByEveryType(String keys) throws SQLException {
        Colonnade ctx = contexts.open();
        compare(ctx, mixed, keys, "", 2);
        compare(ctx, mixed, keys, "count(); var_samp(x); max(text); median(big)", 2);
    }

    @ParameterizedTest
    @EnumSource(names = {"SCALAR", "SIMD"})
    void runsAsGeneratedCode(Backend backend) throws SQLException {
        Colonnade ctx = contexts.open(backend);
        String calls = "sum(big); avg(price); min(odd); max(y); bool_or(flag); count(x)";
        compare(ctx, mixed, "", calls, 1);
        JobReport report = ctx.lastJob();
        assertThat(backend == Backend.SIMD ? report.simdRows() : report.scalarRows())
                .isGreaterThanOrEqualTo(3000);
        assertThat(report.fallbacks()).isEmpty();
        compare(ctx, mixed, "g", calls + "; corr(x, y); sum(rate); median(day); approx_quantile(y, 0.5); min(wide)", 2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "count(); sum(sure); min(x)",
                "count(x); max(text); var_pop(x)",
                "count(DISTINCT x); median(wide); sum(wide)"
            })
    void givesOneRowForNoInputOnlyWithoutKeys(String calls) throws SQLException {
        Colonnade ctx = contexts.open();
        var none = new RowStep.Computed("drop all", program -> program.thenFilter(Exprs.FALSE));
        Lowered all = mixed.plan(List.of(), 2);
        for (Lowered empty : List.of(
                all.then(none, all.fields()),
                new Lowered(PlanNode.of(new ListSource(List.of(), 0)), all.fields()),
                new Lowered(PlanNode.of(new ListSource(List.of(), 2)), all.fields()))) {
            assertThat(OracleRows.run(ctx, plan(empty, mixed, 0, calls)))
                    .containsExactly(Arrays.asList(0L, null, null));
            assertThat(OracleRows.run(ctx, plan(empty, mixed, 0, ""))).containsExactly(List.of());
            assertThat(OracleRows.run(ctx, Aggregates.plan(empty, 1, List.of(parse("median(x)", mixed, 0)), 2)))
                    .isEmpty();
            for (List<Integer> keys : List.of(List.<Integer>of(), List.of(1))) {
                assertThat(OracleRows.run(
                                ctx, TopPerGroup.plan(empty, keys, List.of(new SortKey(0, true, false)), 2, 2)))
                        .isEmpty();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7})
    void sumsExactlyWhateverThePartialSums(int partitions) throws SQLException {
        try (var rows = new OracleRows("""
                SELECT i % 2 AS g, CASE WHEN i < 500 THEN 9223372036854775807 ELSE i - 9223372036854775807 END AS v,
                    (CASE WHEN i < 500 THEN '' ELSE '-' END || repeat('9', 18))::DECIMAL(18, 0) AS money,
                    1e9 + i % 7 AS far
                FROM range(1000) AS r(i)""")) {
            compare(contexts.open(), rows, "g", "sum(v); avg(v); sum(money)", partitions);
            compare(contexts.open(), rows, "", "sum(v); sum(money)", partitions);
            double variance = (Double)
                    rows.query("SELECT var_pop(far - 1e9) FROM t").getFirst().getFirst();
            assertThat((Double) OracleRows.run(contexts.open(), plan(rows, "", "var_pop(far)", partitions))
                            .getFirst()
                            .getFirst())
                    .isBetween(variance - 1e-5, variance + 1e-5);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            4611686018427387904 | BIGINT
            5000000000000000.00 | DECIMAL(18,2)
            50000000000000000000000000000000000000 | DECIMAL(38,0)
            """)
    void refusesASumThatDoesNotFit(String half, String type) throws SQLException {
        try (var rows = new OracleRows("SELECT '" + half + "'::" + type + " AS v FROM range(2)")) {
            Colonnade ctx = contexts.open();
            assertThatThrownBy(() -> OracleRows.run(ctx, plan(rows, "", "sum(v)", 2)))
                    .isInstanceOf(ColonnadeException.class)
                    .hasMessageStartingWith("The sum of v does not fit in " + type);
            assertThat(OracleRows.run(ctx, plan(rows, "", "avg(v)", 2))).containsExactly(List.of(Double.valueOf(half)));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sum(text) | sum takes numbers, but text is of type VARCHAR. Use CAST or TRY_CAST to convert it.
            bool_or(x) | bool_or takes booleans, but x is of type DOUBLE. Use CAST or TRY_CAST to convert it.
            min(list) | list is of type FLOAT[], which has no order
            corr(x) | corr takes two columns
            quantile_cont(x, 1.5) | quantile_cont takes a constant from 0 to 1, not 1.5
            approx_quantile(x) | approx_quantile takes one column and a constant from 0 to 1
            median(DISTINCT x) | median cannot take DISTINCT
            mode(x) | There is no aggregate function mode
            """)
    void refusesWrongCalls(String call, String message) {
        assertThatThrownBy(() -> plan(mixed, "", call, 1))
                .isInstanceOf(QueryException.class)
                .hasMessage(message);
    }

    private static void compareTop(Colonnade ctx, OracleRows rows, String keys, String order, int count, int partitions)
            throws SQLException {
        List<SortKey> sortKeys = split(order, ", ").stream()
                .map(key ->
                        new SortKey(rows.position(key.split(" ", -1)[0]), key.contains("DESC"), key.contains("FIRST")))
                .toList();
        Lowered top = TopPerGroup.plan(
                rows.plan(List.of(), partitions),
                split(keys, ", ").stream().map(rows::position).toList(),
                sortKeys,
                count,
                3);
        List<List<Object>> expected =
                rows.query("FROM t QUALIFY row_number() OVER (%s ORDER BY %s, id) <= %d ORDER BY %s, id"
                        .formatted(keys.isEmpty() ? "" : "PARTITION BY " + keys, order, count, order));
        List<List<Object>> actual = OracleRows.run(ctx, top);
        int by = keys.isEmpty() ? 0 : 1;
        OracleRows.assertSame(
                sorted(actual, by),
                sorted(expected, by),
                top.fields().stream().map(Field::name).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"x DESC", "tiny NULLS FIRST", "odd, text DESC", "wide DESC, flag", "text"})
    void keepsTheFirstRowsOfEachGroup(String order) throws SQLException {
        Colonnade ctx = contexts.open();
        compareTop(ctx, mixed, "", order, 40, 7);
        compareTop(ctx, mixed, "", order, 5000, 1);
        compareTop(ctx, mixed, "g", order, 3, 2);
        compareTop(ctx, mixed, "name, odd", order, 1, 7);
        compareTop(ctx, mixed, "g", order, 0, 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "name"})
    void keepsHundredsOfStates(String keys) throws SQLException {
        List<String> numbers = List.of("sure", "tiny", "big", "x", "y", "price", "rate");
        String calls = numbers.stream()
                .flatMap(left -> numbers.stream().map(right -> "covar_pop(" + left + ", " + right + "); "))
                .collect(joining());
        compare(contexts.open(Backend.SCALAR), mixed, keys, calls + "sum(big); min(text)", 2);
    }

    @Test
    void sendsItsStagesAsBytes() throws SQLException {
        try (var rig = Rig.withMegabytes(64)) {
            rig.detour = new Rig.Detour() {
                @Override
                public <R> R run(Stage<R> stage, Attempt attempt) {
                    return SeamsTest.copy(stage).run(attempt);
                }
            };
            compare(
                    rig.ctx,
                    mixed,
                    "g",
                    "median(x); stddev(x); avg(DISTINCT tiny); min(text); approx_quantile(x, 0.5); sum(big)",
                    2);
            compareTop(rig.ctx, mixed, "g", "x", 2, 2);
        }
    }

    @Test
    void dropsRowsBeforeTheShuffle() throws SQLException {
        Colonnade ctx = contexts.open();
        compareTop(ctx, mixed, "name", "sure", 2, 2);
        assertThat(ctx.lastJob().shuffledRows()).isBetween(10L, 300L);
    }

    /// The keys 0 and 2^32 + 1 have one hash, and four fifths of the rows.
    @Test
    void finishesLargeGroupsInLittleMemory() throws SQLException {
        try (var rows = new OracleRows("""
                SELECT i AS id, [0, 0, 0, 4294967297, 1 + draw(i, 1, 5000)][1 + i % 5] AS g,
                    nullif(draw(i, 2, 1000000), 7) / 3 AS x, nullif(draw(i, 3, 3), 0) AS few, draw(i, 5, 20000) AS many,
                    repeat('x', 60) || draw(i, 4, 1000000) AS text
                FROM range(200000) AS r(i)""")) {
            Colonnade ctx = contexts.open(Rig.megabytes(16));
            compare(
                    ctx,
                    rows,
                    "g",
                    "median(x); quantile_disc(text, 0.9); median(few); count(DISTINCT text); min(text)",
                    7);
            compare(ctx, rows, "", "quantile_cont(x, 0.01); quantile_cont(x, 0.7); count(DISTINCT x)", 2);
            compare(ctx, rows, "many", "max(text); approx_count_distinct(x); approx_quantile(x, 0.5); avg(x)", 2);
            compareTop(ctx, rows, "g", "id DESC", 3, 2);
        }
    }

    @Test
    void estimatesWithinItsBoundsAndRepeats() throws SQLException {
        try (var rows = new OracleRows(
                "SELECT i % 2 AS g, draw(i, 1, 50000) AS v, 'user ' || v AS text, i AS rising FROM range(100000) AS r(i)")) {
            Lowered plan = plan(
                    rows,
                    "g",
                    "approx_count_distinct(v); approx_count_distinct(text); approx_quantile(rising, 0.9); sum(v)",
                    7);
            List<List<Object>> estimates = OracleRows.run(contexts.open(), plan);
            assertThat(estimates).hasSize(2).isEqualTo(OracleRows.run(contexts.open(Backend.SCALAR), plan));
            for (List<Object> row : estimates) {
                long exact = (Long) rows.query("SELECT count(DISTINCT v) FROM t WHERE g = " + row.getFirst())
                        .getFirst()
                        .getFirst();
                assertThat((Long) row.get(1)).isBetween(exact * 97 / 100, exact * 103 / 100);
                assertThat((Long) row.get(2)).isBetween(exact * 97 / 100, exact * 103 / 100);
                assertThat((Long) row.get(3)).isBetween(89_900L, 90_100L);
            }
        }
    }
}
