package dev.colonnade.internal.io.csv;

import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/// What DuckDB reads from a CSV file, in the form of [CsvTestBase].
record DuckCsv(String schema, List<List<Object>> rows) {
    /// @param options arguments of `read_csv`, each after a comma
    static DuckCsv read(String file, String options) throws SQLException {
        try (var connection = DriverManager.getConnection("jdbc:duckdb:");
                var statement = connection.createStatement();
                ResultSet result = statement.executeQuery("FROM read_csv('" + file + "'" + options + ")")) {
            var columns = result.getMetaData();
            var schema = new StringJoiner(", ");
            for (int index = 1; index <= columns.getColumnCount(); index++) {
                schema.add(columns.getColumnName(index) + " "
                        + columns.getColumnTypeName(index).replace(" WITH TIME ZONE", "TZ"));
            }
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int index = 1; index <= columns.getColumnCount(); index++) {
                    row.add(value(result, index));
                }
                rows.add(row);
            }
            return new DuckCsv(schema.toString(), rows);
        }
    }

    private static Object value(ResultSet result, int index) throws SQLException {
        return switch (result.getObject(index)) {
            case null -> null;
            case OffsetDateTime time -> time.toInstant();
            case java.sql.Timestamp _ ->
                result.getObject(index, LocalDateTime.class).toInstant(ZoneOffset.UTC);
            case Object other -> other;
        };
    }
}
