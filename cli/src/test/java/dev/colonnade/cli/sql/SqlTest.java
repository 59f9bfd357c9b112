package dev.colonnade.cli.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.ColonnadeException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTest {
    private static Oracle oracle;

    @BeforeAll
    static void defineTables(@TempDir Path folder) throws SQLException {
        oracle = new Oracle(folder);
        RandomQueries.defineTables(oracle);
        oracle.define("awkward", """
                SELECT i AS "emp.var.rate", i + 1 AS year, i + 2 AS "Month", i + 3 AS key, 'x' || i AS "say ""hi"" ",
                    i AS sample, i AS interval, i AS name, i AS größe, i AS high, i AS value, i AS date
                FROM range(3) AS numbers(i)""");
    }

    @AfterAll
    static void close() throws SQLException {
        oracle.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1, 2147483648, -2147483648, 1.5, 0.05, 10., 1e3, 9223372036854775808, 'it''s \\', true;",
                "SELECT 7 // 2, 7 / 2, 7 % 2 * 3, 1 - -1, 2 * 3 + 4 * 5 - 6, 'a' || 1 + 2, 1 + 2 || 'a', 1 == 1, 1 != 1",
                "SELECT /* a; comment */ '--;', '/* x */', 'a\n\n\n\n/\ngo\nb' -- the end",
                "SELECT DATE '2024-02-29', TIMESTAMP '2024-02-29 01:02:03', '1.25'::DECIMAL(5, 1), CAST(1 AS DOUBLE PRECISION)",
                "SELECT d + INTERVAL 1 YEAR, d - INTERVAL '3' MONTH, d + INTERVAL '2 days', INTERVAL 2 HOURS + d FROM wide ORDER BY 1",
                "SELECT d + INTERVAL '1 year 2 months' - INTERVAL 90 MINUTE, d + INTERVAL (k) DAY, d + INTERVAL 1 WEEK FROM wide ORDER BY ALL",
                "SELECT trim(LEADING 'x' FROM 'xax'), trim('xax', 'x'), trim(BOTH FROM ' a '), position('b' IN 'ab'), substring('abc' FROM 2)",
                "SELECT \"emp.var.rate\", a.\"emp.var.rate\", year, a.year, month, key, \"say \"\"hi\"\" \", sample, interval, größe FROM awkward a ORDER BY name",
                "SELECT long, uuid, t.number + 1 AS precision, long::LONG, 1 real FROM (SELECT 1 AS long, 2 AS uuid, 3 AS number) t WHERE long > 0 ORDER BY uuid",
                "SELECT high, value, date, sum(year) AS day FROM awkward GROUP BY ALL ORDER BY day DESC",
                "SELECT k + 1 AS j, j * 2 AS twice FROM wide WHERE j > 2 ORDER BY twice",
                "SELECT NOT k = n, NOT NOT k = n, NOT NOT k IS NULL, NOT b AND k IN (1, 2) OR k BETWEEN 1 AND 3 AND b, k NOTNULL FROM wide ORDER BY ALL",
                "SELECT k + 1 IS NULL, k IN (1) OR b, s LIKE 'a' || '%' AND b, k IS DISTINCT FROM n + 1 OR b, -k::DOUBLE * 2 FROM wide ORDER BY ALL",
                "SELECT -k AS k FROM wide WHERE k > 1 ORDER BY k",
                "SELECT n AS k FROM wide ORDER BY k + 0, 1",
                "SELECT k, sum(n) AS n FROM wide GROUP BY k HAVING n > 5 ORDER BY sum(n), k",
                "SELECT k % 2 AS k, count(*) FROM wide GROUP BY k HAVING k > 1 ORDER BY ALL",
                "SELECT 1, count(*) FROM nothing GROUP BY ALL",
                "SELECT count(*) FROM wide GROUP BY ()",
                "SELECT 1 FROM wide HAVING count(*) > 1",
                "SELECT k, k, wide.k FROM wide GROUP BY (k, n) ORDER BY 2",
                "SELECT DISTINCT k FROM wide ORDER BY -wide.k",
                "SELECT * FROM single FULL JOIN narrow USING (k) ORDER BY ALL",
                "SELECT q.*, p.k FROM narrow p JOIN wide q USING (k, b) ORDER BY ALL",
                "SELECT count(*) FROM narrow a, single b RIGHT JOIN wide c ON b.k = c.k",
                "SELECT count(*) FROM narrow a LEFT JOIN (single b JOIN wide c ON b.k = c.k) ON a.n = c.n",
                "SELECT count(*) FROM wide ANTI JOIN single USING (k) SEMI JOIN narrow ON wide.n = narrow.n",
                "SELECT count(*) FROM wide a JOIN narrow b ON a.k < b.k",
                "SELECT count(*) FROM (SELECT 1 AS v UNION SELECT 1 UNION ALL SELECT 1.0 LIMIT 1)",
                "SELECT k FROM wide UNION SELECT n FROM narrow ORDER BY k DESC LIMIT 3 OFFSET 1",
                "SELECT k FROM single UNION ALL SELECT NULL ORDER BY 1",
                "(SELECT k FROM wide ORDER BY k LIMIT 9) UNION ALL (SELECT n FROM wide ORDER BY n LIMIT 2) ORDER BY 1",
                "WITH a(v) AS (SELECT k FROM wide), wide AS (SELECT v + 1 AS w FROM a) SELECT z FROM wide AS t(z) ORDER BY 1",
                "SELECT k FROM wide ORDER BY k OFFSET 2 ROWS FETCH FIRST 3 ROWS ONLY",
                "SELECT k FROM wide WHERE k IN (SELECT max(k) FROM narrow GROUP BY b) AND b ORDER BY k LIMIT ALL",
                "SELECT k, n / (SELECT sum(n) FROM wide) FROM wide WHERE n > (SELECT avg(n) FROM narrow) ORDER BY ALL",
                "SELECT k, count(*) FROM wide GROUP BY k HAVING count(*) > (SELECT count(*) FROM single) ORDER BY k",
                "SELECT count(*), (SELECT max(d) FROM wide), (SELECT min(s) FROM wide), (SELECT k FROM nothing) FROM nothing",
                "SELECT count(*) FROM wide WHERE k NOT IN (SELECT k FROM narrow WHERE k > 2)",
                "SELECT count(*) FROM wide WHERE k NOT IN (SELECT 1 UNION ALL SELECT NULL)",
                "SELECT count(*) FROM wide WHERE k NOT IN (SELECT k FROM nothing) AND NOT n IN (SELECT 1)",
                "SELECT count(*) FROM wide w WHERE EXISTS (SELECT 1 FROM narrow x WHERE x.k = w.k AND x.k > 1)",
                "SELECT count(*) FROM wide w WHERE NOT EXISTS (SELECT * FROM narrow x WHERE x.k = w.k AND w.b)",
                "SELECT count(*) FROM wide WHERE EXISTS (SELECT count(*) FROM nothing WHERE b) AND NOT EXISTS (SELECT k FROM nothing)",
                "SELECT k, sum(n) FILTER (WHERE b), count(*) FILTER (WHERE n > 1), count(DISTINCT s) FILTER (WHERE b), count_if(b) FROM wide GROUP BY k ORDER BY k",
                "SELECT k, b FROM wide EXCEPT SELECT k, b FROM narrow WHERE k > 1 ORDER BY ALL",
                "SELECT 100 AS k UNION SELECT k FROM wide INTERSECT SELECT n FROM narrow ORDER BY 1 LIMIT 50",
                "SELECT s, d, k FROM wide UNION ALL SELECT NULL, NULL, count(*) FROM wide ORDER BY ALL",
                "SELECT NULL AS d UNION SELECT NULL UNION SELECT d FROM wide ORDER BY 1",
                "SELECT k, count(*) FROM wide GROUP BY k UNION ALL SELECT 'Total', count(*) FROM wide ORDER BY 1",
                "SELECT * EXCLUDE (KEY, name), FROM awkward ORDER BY 1",
                "SELECT dayname(d), monthname(d), last_day(d), weekday(d), date(d + INTERVAL 30 HOUR), date_add(d, INTERVAL 1 MONTH) FROM wide ORDER BY d",
                "SELECT concat_ws('-', k, s, NULL, b), concat_ws(s, k, n), epoch(to_timestamp(n / 4)) FROM wide ORDER BY ALL",
                "SELECT current_date > DATE '2020-01-01', now() = current_timestamp",
                "SELECT b, sum(9000000000000000000 + k), sum(9000000000000000.25::DECIMAL(18,2)), avg(k) FROM wide GROUP BY b ORDER BY 2"
            })
    void agreesWithDuckDb(String query) throws SQLException {
        assertThat(oracle.check(query, true)).isPositive();
    }

    @Test
    void columnsAreNamedAsInTheirTable() {
        assertThat(oracle.table(
                                "SELECT MONTH, a.KEY, year AS \"a.b\", name, name, sum(value) FROM awkward a GROUP BY ALL")
                        .columns())
                .containsExactly("Month", "key", "a.b", "name", "name", "sum(value)");
        assertThat(oracle.table("SELECT (SELECT 1), current_date").columns())
                .containsExactly("(SELECT 1)", "current_date");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            SELECT sum(k) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) FROM wide => OVER
            SELECT sum(k) OVER w FROM wide => OVER
            SELECT k FROM wide QUALIFY k > 1 => QUALIFY
            SELECT s LIKE 'a!%' ESCAPE '!' FROM wide => ESCAPE
            SELECT DISTINCT ON (k) n FROM wide => DISTINCT ON
            SELECT k FROM wide TABLESAMPLE SYSTEM (10) => TABLESAMPLE
            SELECT k FROM wide USING SAMPLE 10 => USING SAMPLE
            SELECT 1; SELECT 2 => A second statement
            DELETE FROM wide => DELETE
            SELECT k INTO other FROM wide => INTO
            SELECT TOP 1 k FROM wide => TOP
            SELECT k FROM wide FOR UPDATE => FOR UPDATE or FOR SHARE
            SELECT * REPLACE (1 AS k) FROM wide => * REPLACE
            SELECT k FROM wide EXCEPT ALL SELECT 1 => EXCEPT ALL
            SELECT k FROM wide UNION ALL BY NAME SELECT 1 => BY NAME
            WITH RECURSIVE r AS (SELECT 1) SELECT 1 => WITH RECURSIVE
            SELECT k FROM wide GROUP BY ROLLUP (k) => ROLLUP
            SELECT k FROM wide GROUP BY k WITH ROLLUP => WITH ROLLUP
            SELECT k FROM wide GROUP BY GROUPING SETS ((k)) => GROUPING SETS
            SELECT min(k ORDER BY n) FROM wide => ORDER BY inside a function
            SELECT 1 FROM wide NATURAL JOIN narrow => NATURAL
            SELECT 1 FROM wide a ASOF JOIN narrow b ON a.k > b.k => ASOF
            SELECT 1 FROM read_csv('a.csv') => read_csv
            SELECT 1 FROM (VALUES (1)) => VALUES
            SELECT 1 WHERE 1 = ANY (SELECT 1) => ANY
            SELECT 2 BETWEEN SYMMETRIC 3 AND 1 => BETWEEN SYMMETRIC
            SELECT k FROM wide ORDER BY k FETCH FIRST 1 ROWS WITH TIES => WITH TIES
            SELECT k FROM wide LIMIT 1, 2 => LIMIT with two numbers
            SELECT 2 ** 3 => **
            SELECT E'a' => A letter before a string
            SELECT INTERVAL 1 DAY => INTERVAL, other than added to a date or time or taken from one,
            """)
    void otherSqlIsRefusedByName(String query, String name) {
        assertRefused(query, name + " is not supported");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            SELECT yeer FROM awkward => The nearest name is "year"
            SELECT k, n FROM wide GROUP BY k => "n" has to be among the keys
            SELECT k FROM wide, narrow => fits 2 columns
            SELECT k FROM wide ORDER BY 2 => ORDER BY 2 is out of range
            SELECT k FROM wide LIMIT -1 => LIMIT takes a whole number
            SELECT 1 FROM wide JOIN narrow => needs one ON or USING
            SELECT 1 WHERE true OR 1 IN (SELECT 1) => only in WHERE
            SELECT 1 WHERE 1 IN (SELECT 1, 2) => must give one column
            SELECT * => needs a FROM
            SELECT (SELECT k FROM wide) => gives more than one row
            SELECT (SELECT k FROM wide), yeer FROM awkward => The nearest name is "year"
            SELECT (SELECT max(k) FROM narrow WHERE narrow.n = w.n) FROM wide w => cannot use the outer query's columns
            SELECT 1 WHERE true OR EXISTS (SELECT 1) => other than in WHERE
            SELECT * EXCLUDE (nope) FROM wide => EXCLUDE takes some of
            SELECT abs(k) FILTER (WHERE b) FROM wide => can only follow an aggregate
            SELECT stdev(k) FROM wide => The nearest name is "stddev"
            SELECT `k` FROM wide => goes in double quotes
            SELECT 1 FROM data/trips.csv => column 15: a path goes in single quotes
            SELECT 'a FROM wide => column 8: this ' is never closed
            SELECT (1 => column 10: the query ends too soon
            ; => empty
            """)
    void mistakesAreExplained(String query, String explanation) {
        assertRefused(query, explanation);
    }

    @Test
    void aSyntaxErrorShowsItsPlace() {
        assertRefused("SELECT key // 2\nFROM awkward a b", """
                Syntax error at line 2, column 16: cannot read on from b.
                    FROM awkward a b
                                   ^""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (                   | )
            abs(                | )
            CASE WHEN true THEN | END
            CAST(               | AS INTEGER)
            """)
    void nestingHasALimit(String before, String after) throws SQLException {
        IntFunction<String> nested =
                depth -> "SELECT " + (before + " ").repeat(depth) + "k" + (" " + after).repeat(depth) + " FROM single";

        oracle.check(nested.apply(Parser.MAX_NESTING), true);
        assertRefused(nested.apply(Parser.MAX_NESTING).replace(" k", " k AND AND"), "Syntax error");
        assertRefused(nested.apply(10_000), "nests more than");
    }

    @Test
    void longChainsAreNotNesting() {
        assertThat(oracle.table("SELECT 0" + " + 1".repeat(500) + " WHERE 1 = 1" + " OR 1 = 2".repeat(2_000))
                        .collect()
                        .getFirst()
                        .get(0))
                .isEqualTo(500);
        assertRefused("SELECT 0" + " + 1".repeat(Parser.MAX_WORDS), "more than 50000 words");
    }

    private static void assertRefused(String query, String message) {
        assertThatThrownBy(() -> oracle.table(query))
                .isInstanceOf(ColonnadeException.class)
                .hasMessageContaining(message)
                .hasNoCause();
    }
}
