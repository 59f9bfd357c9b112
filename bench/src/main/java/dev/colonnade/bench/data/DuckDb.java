package dev.colonnade.bench.data;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.ProfilerPrintFormat;
import org.jspecify.annotations.Nullable;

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
        List<@Nullable Object> values = new ArrayList<>();
        forEachRow(query, values::addAll);
        return ((Number) values.getFirst()).longValue();
    }

    /// Gives each row. It reads whole chunks, which takes no ENUMs but is several times faster than
    /// JDBC on strings.
    public void forEachRow(String query, Consumer<List<@Nullable Object>> action) {
        try (var statement = connection.prepareStatement(query).unwrap(DuckDBPreparedStatement.class);
                DuckDBChunkedResult result = statement.query()) {
            while (result.nextChunk()) {
                forEachRow(result.chunk(), action);
            }
        } catch (SQLException e) {
            throw new IllegalStateException("DuckDB failed on " + query, e);
        }
    }

    private static void forEachRow(DuckDBDataChunkReader chunk, Consumer<List<@Nullable Object>> action) {
        List<DuckDBReadableVector> columns =
                LongStream.range(0, chunk.columnCount()).mapToObj(chunk::vector).toList();
        for (long index = 0; index < chunk.rowCount(); index++) {
            List<@Nullable Object> row = new ArrayList<>(columns.size());
            for (DuckDBReadableVector column : columns) {
                row.add(column.isNull(index) ? null : value(column, index));
            }
            action.accept(row);
        }
    }

    private static Object value(DuckDBReadableVector column, long index) {
        return switch (column.getType()) {
            case BOOLEAN -> column.getBoolean(index);
            case INTEGER -> column.getInt(index);
            case BIGINT -> column.getLong(index);
            case HUGEINT -> column.getHugeInt(index);
            case DOUBLE -> column.getDouble(index);
            case DATE -> column.getLocalDate(index);
            default -> column.getString(index);
        };
    }

    /// Of the last statement, which must have run with `enable_profiling` set.
    public JsonNode lastProfile() {
        try {
            return new JsonMapper().readTree(connection.getProfilingInformation(ProfilerPrintFormat.JSON));
        } catch (SQLException | JsonProcessingException e) {
            throw new IllegalStateException("DuckDB gave no profile", e);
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
