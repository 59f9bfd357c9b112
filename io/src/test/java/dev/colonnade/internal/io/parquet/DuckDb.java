package dev.colonnade.internal.io.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.colonnade.internal.column.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Writes test files, and says what is in them.
public final class DuckDb implements AutoCloseable {
    private final Connection connection;

    public DuckDb() {
        try {
            connection = DriverManager.getConnection("jdbc:duckdb:");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        execute("set autoinstall_known_extensions = false");
    }

    public void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /// The rows of a query, with the objects that a table gives for such values.
    public List<List<Object>> rows(String sql) {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(object(result, column));
                }
                rows.add(row);
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Object object(ResultSet result, int column) throws SQLException {
        return switch (result.getObject(column)) {
            case null -> null;
            case Timestamp _ -> result.getObject(column, LocalDateTime.class);
            case OffsetDateTime time -> time.toInstant();
            case BigInteger whole -> new BigDecimal(whole);
            case Array list -> Arrays.asList((Object[]) list.getArray());
            case Blob _ -> new String(result.getBytes(column), UTF_8);
            case Object other -> other;
        };
    }

    /// The names and types of a query's columns, such as `a INTEGER`.
    public List<String> describe(String sql) {
        return rows("describe " + sql).stream()
                .map(row -> row.get(0) + " " + row.get(1).toString().replace("TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ"))
                .toList();
    }

    /// A column as the values that a reader should give for the type.
    List<Object> column(String file, String name, DataType type) throws SQLException {
        String expression = switch (type) {
            case DATE -> "%s - date '1970-01-01'";
            case TIMESTAMP, TIMESTAMP_NANOS -> "epoch_us(%s)";
            // Through text, because a cast from a decimal can round twice.
            case DOUBLE -> "case when typeof(%1$s) like 'DECIMAL%%' then %1$s::varchar::double else %1$s::double end";
            default -> "%s";
        };
        String sql = "select " + expression.formatted('"' + name + '"') + " from '" + file + "'";
        List<Object> values = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                values.add(rows.getObject(1) == null ? null : value(rows, type));
            }
        }
        return values;
    }

    private static Object value(ResultSet rows, DataType type) throws SQLException {
        return switch (type) {
            case BOOLEAN -> rows.getBoolean(1);
            case BYTE, SHORT, INT, LONG -> rows.getLong(1);
            case FLOAT -> rows.getFloat(1);
            case DOUBLE -> rows.getDouble(1);
            case DATE -> LocalDate.ofEpochDay(rows.getLong(1));
            case TIMESTAMP, TIMESTAMP_NANOS -> Instant.EPOCH.plus(rows.getLong(1), ChronoUnit.MICROS);
            case CHAR -> rows.getString(1).charAt(0);
            default -> rows.getObject(1) instanceof String text ? text : new String(rows.getBytes(1), UTF_8);
        };
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
