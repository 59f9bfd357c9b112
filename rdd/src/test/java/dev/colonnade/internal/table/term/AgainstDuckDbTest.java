package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.schema.ColumnType.Simple.FLOAT;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.kernels.tier.Tier;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.table.term.runtime.Parser;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/// Each row gives the same type and value as in DuckDB, or an error in both.
class AgainstDuckDbTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 4);

    @AutoClose
    private final Sample sample = new Sample();

    private record Answer(ColumnType type, List<@Nullable String> rows) {}

    @Test
    void randomTermsAgreeOnEveryTier() throws SQLException {
        var terms = new RandomTerms(new Random(7));
        List<String> differences = new ArrayList<>();
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            load(statement);
            for (int round = 0; round < ROUNDS; round++) {
                for (String template : RandomTerms.templates()) {
                    Term term = terms.fill(template, 1 + round % 3);
                    List<Tier> tiers = round == 1 ? List.of(Tier.values()) : List.of(Tier.INTERPRETER);
                    compare(term, ask(statement, term), tiers)
                            .ifPresent(how -> differences.add(Terms.describe(term) + ": " + how + "\n"));
                }
            }
        }
        assertThat(differences).isEmpty();
    }

    private void load(Statement statement) throws SQLException {
        var columns = new StringJoiner(", ");
        for (int index = 0; index < Sample.COLUMNS.size(); index++) {
            List<String> column = Sample.COLUMNS.get(index);
            String values = sample.texts.get(index).stream()
                    .map(text -> Terms.describe(new Term.Literal(text)))
                    .collect(joining(","));
            columns.add("unnest([" + values + "])::" + column.get(1) + " AS " + column.getFirst());
        }
        statement.execute("SET autoinstall_known_extensions = false; SET TimeZone = 'UTC'; SET threads = 1;"
                + " CREATE TABLE t AS SELECT " + columns + "; PRAGMA disable_optimizer;"
                + " CREATE MACRO moved(t, n, unit) AS t + n * ('1 ' || unit)::INTERVAL");
    }

    private static Answer ask(Statement statement, Term term) throws SQLException {
        String sql = Terms.describe(term).replace("date_add(", "moved(");
        try (ResultSet result = statement.executeQuery(
                "SELECT typeof(%1$s), try(%1$s IS NULL) IS NULL, try((%1$s)::VARCHAR) FROM t".formatted(sql))) {
            List<@Nullable String> rows = new ArrayList<>();
            String type = "";
            while (result.next()) {
                type = result.getString(1);
                rows.add(result.getBoolean(2) ? Sample.ERROR : result.getString(3));
            }
            return new Answer(Types.parse(type), rows);
        }
    }

    private Optional<String> compare(Term term, Answer expected, List<Tier> tiers) {
        ColumnType type = sample.binder().bind(term).type();
        if (!type.equals(expected.type())) {
            return Optional.of(type + ", not " + expected.type());
        }
        // DuckDB computes both sides of AND and OR in every row, and so meets more errors.
        boolean skips = term.parts()
                .anyMatch(part ->
                        part instanceof Term.Call call && call.function().matches("and|or"));
        for (Tier tier : tiers) {
            List<@Nullable String> actual = sample.evaluate(term, tier);
            for (int row = 0; row < Sample.ROWS; row++) {
                String wanted = expected.rows().get(row);
                if (!alike(type, actual.get(row), wanted) && !(skips && Sample.ERROR.equals(wanted))) {
                    return Optional.of(
                            tier + " gives " + actual.get(row) + ", not " + wanted + ", for " + inputs(term, row));
                }
            }
        }
        return Optional.empty();
    }

    private List<String> inputs(Term term, int row) {
        return term.parts()
                .filter(Term.Slot.class::isInstance)
                .map(slot -> sample.texts.get(((Term.Slot) slot).id()).get(row))
                .toList();
    }

    private static boolean alike(ColumnType type, @Nullable String a, @Nullable String b) {
        if (Objects.equals(a, b)
                || a == null
                || b == null
                || !Types.isReal(type)
                || a.equals(Sample.ERROR)
                || b.equals(Sample.ERROR)) {
            return Objects.equals(a, b);
        }
        double x = type == FLOAT ? Parser.toFloat(a) : Parser.toDouble(a);
        double y = type == FLOAT ? Parser.toFloat(b) : Parser.toDouble(b);
        return Double.compare(x, y) == 0 || (x != 0 && Double.isFinite(x) && Math.abs(x - y) <= 4 * Math.ulp(x));
    }
}
