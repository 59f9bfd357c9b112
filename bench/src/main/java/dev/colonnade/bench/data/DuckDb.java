package dev.colonnade.bench.data;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/// An in-memory DuckDB database, without JDBC's checked exceptions.
public final class DuckDb implements AutoCloseable {
    private final DuckDBConnection connection;

    public DuckDb() {
        try {
            connection = DriverManager.getConnection("jdbc:duckdb:").unwrap(DuckDBConnection.class);
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot start DuckDB", e);
        }
        execute("SET autoinstall_known_extensions = false");
    }

    /// A path as an SQL string.
    public static String quote(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }

    public void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException("DuckDB failed on " + sql, e);
        }
    }

    /// The answer to a query for one integer.
    public long number(String query) {
        List<Object> values = new ArrayList<>();
        forEachRow(query, values::addAll);
        return ((Number) values.getFirst()).longValue();
    }

    /// Gives each row without its nulls.
    public void forEachRow(String query, Consumer<List<Object>> action) {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            int width = rows.getMetaData().getColumnCount();
            while (rows.next()) {
                List<Object> row = new ArrayList<>(width);
                for (int column = 1; column <= width; column++) {
                    Object value = rows.getObject(column);
                    if (value != null) {
                        row.add(value);
                    }
                }
                action.accept(row);
            }
        } catch (SQLException e) {
            throw new IllegalStateException("DuckDB failed on " + query, e);
        }
    }

    DuckDBAppender appender(String table) throws SQLException {
        return connection.createAppender(DuckDBConnection.DEFAULT_SCHEMA, table);
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot close DuckDB", e);
        }
    }
}
