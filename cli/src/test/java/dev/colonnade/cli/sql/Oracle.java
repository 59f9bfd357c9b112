package dev.colonnade.cli.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.Colonnade;
import dev.colonnade.Row;
import dev.colonnade.Table;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Asks DuckDB and Colonnade the same query over the same files. Table names stand for Parquet files in one folder.
final class Oracle implements AutoCloseable {
    private final Path folder;
    private final Connection duckDb;
    private final Colonnade context = Colonnade.builder().threads(2).build();

    private record Answer(List<String> types, List<List<Object>> rows) {}

    Oracle(Path folder) throws SQLException {
        this.folder = folder;
        this.duckDb = DriverManager.getConnection("jdbc:duckdb:");
        execute("SET threads = 1");
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(sql);
        }
    }

    /// DuckDB keeps a table of its own, since its statistics of a Parquet file leave NaN out.
    void define(String name, String query) throws SQLException {
        execute("CREATE TABLE " + name + " AS " + query);
        execute("COPY " + name + " TO '" + folder.resolve(name + ".parquet") + "'");
    }

    Table table(String query) {
        return new Sql(context, name -> context.readParquet(folder.resolve(name + ".parquet"))).query(query);
    }

    /// Checks types and values, and their order if the query defines it.
    ///
    /// @return how many rows there were
    int check(String query, boolean isOrdered) throws SQLException {
        Answer expected = askDuckDb(query);
        Table table = table(query);
        assertThat(table.types()).as(query).hasSameSizeAs(expected.types());
        for (int column = 0; column < expected.types().size(); column++) {
            String type = table.types().get(column);
            assertThat(expected.types().get(column)).as(query).isIn(type, widest(type));
        }
        List<List<Object>> rows =
                comparable(table.collect().stream().map(Row::values).toList(), isOrdered);
        List<List<Object>> expectedRows = comparable(expected.rows(), isOrdered);
        assertThat(rows).as(query).hasSameSizeAs(expectedRows);
        for (int row = 0; row < rows.size(); row++) {
            if (!areAlike(rows.get(row), expectedRows.get(row))) {
                assertThat(rows.get(row)).as("row %d of %s", row, query).isEqualTo(expectedRows.get(row));
            }
        }
        return rows.size();
    }

    /// DuckDB's exact sums have 128 bits from the start.
    private static String widest(String type) {
        return type.matches("BIGINT|DECIMAL\\(\\d+,0\\)") ? "HUGEINT" : type.replaceFirst("\\(\\d+", "(38");
    }

    private Answer askDuckDb(String query) throws SQLException {
        try (Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<String> types = new ArrayList<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                types.add(result.getMetaData().getColumnTypeName(column));
            }
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int column = 1; column <= types.size(); column++) {
                    row.add(
                            result.getObject(column) instanceof Timestamp
                                    ? result.getObject(column, LocalDateTime.class)
                                    : result.getObject(column));
                }
                rows.add(row);
            }
            return new Answer(types, rows);
        }
    }

    /// Floating-point numbers stay, and all else becomes text.
    private static List<List<Object>> comparable(List<List<Object>> rows, boolean isOrdered) {
        Stream<List<Object>> converted =
                rows.stream().map(row -> row.stream().map(Oracle::comparable).toList());
        return (isOrdered ? converted : converted.sorted(Comparator.comparing(Oracle::roughly))).toList();
    }

    private static Object comparable(Object value) {
        return switch (value) {
            case null -> "NULL";
            case Double number -> number + 0.0;
            case Float number -> number + 0.0;
            case BigDecimal number -> number.toPlainString();
            case String text -> "'" + text + "'";
            default -> value.toString();
        };
    }

    private static String roughly(List<Object> row) {
        return row.stream()
                .map(value -> value instanceof Double number ? String.valueOf((float) (number + 1)) : value.toString())
                .collect(joining("|"));
    }

    private static boolean areAlike(List<Object> left, List<Object> right) {
        return IntStream.range(0, left.size())
                .allMatch(column -> left.get(column).equals(right.get(column))
                        || (left.get(column) instanceof Double a
                                && right.get(column) instanceof Double b
                                && Math.abs(a - b) <= 1e-9 * (1 + Math.min(Math.abs(a), Math.abs(b)))));
    }

    @Override
    public void close() throws SQLException {
        context.close();
        duckDb.close();
        assertThat(context.memoryUsed()).isZero();
    }
}
