package dev.colonnade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.shape.Tuple;
import dev.colonnade.internal.source.ListSource;
import dev.colonnade.internal.table.Lowered;
import dev.colonnade.internal.table.term.Typed;
import dev.colonnade.internal.table.term.Types;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The rows of a query, both as DuckDB's table `t` and as the input of a plan.
final class OracleRows implements AutoCloseable {
    private final Connection duck;
    private final List<Field> fields = new ArrayList<>();
    private final List<List<Object>> rows;

    /// @param query may call `draw(i, seed, bound)` for a number from 0 up to `bound`
    OracleRows(String query) throws SQLException {
        duck = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement statement = duck.createStatement()) {
            statement.execute("SET threads = 1");
            statement.execute(
                    "CREATE MACRO draw(i, seed, bound) AS (hash(hash(i) // 2 + seed) % bound::UBIGINT)::BIGINT");
            statement.execute("CREATE TABLE t AS " + query);
            rows = query("FROM t");
            ResultSetMetaData columns = statement.executeQuery("FROM t LIMIT 0").getMetaData();
            for (int column = 1; column <= columns.getColumnCount(); column++) {
                int index = column - 1;

                fields.add(new Field(
                        columns.getColumnName(column),
                        Types.parse(columns.getColumnTypeName(column)),
                        rows.stream().anyMatch(row -> row.get(index) == null)));
            }
        }
    }

    List<List<Object>> query(String sql) throws SQLException {
        List<List<Object>> result = new ArrayList<>();
        try (Statement statement = duck.createStatement();
                ResultSet results = statement.executeQuery(sql)) {
            while (results.next()) {
                List<Object> row = new ArrayList<>();
                for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
                    row.add(
                            switch (results.getObject(column)) {
                                case Timestamp _ -> results.getObject(column, LocalDateTime.class);
                                case Array list -> Arrays.asList((Object[]) list.getArray());
                                case null -> null;
                                case Object other -> other;
                            });
                }
                result.add(row);
            }
        }
        return result;
    }

    int position(String column) {
        return fields.stream().map(Field::name).toList().indexOf(column);
    }

    /// The rows, with the `keys` in front of all the columns.
    Lowered plan(List<String> keys, int partitions) {
        List<Integer> picked = Stream.concat(
                        keys.stream().map(this::position),
                        IntStream.range(0, fields.size()).boxed())
                .toList();
        List<Field> types = picked.stream().map(fields::get).toList();
        List<Tuple> tuples = rows.stream()
                .map(row -> new Tuple(picked.stream()
                        .map(column -> stored(row.get(column), fields.get(column)))
                        .toArray()))
                .toList();
        var typeNulls = new RowStep.Computed("give nulls their types", program -> {
            List<Value> values = new ArrayList<>(((Value.Struct) program.result()).fields());
            for (int column = 0; column < values.size(); column++) {
                ColumnType type = types.get(column).type();
                if (values.get(column).javaClass() == Void.class) {
                    values.set(column, Typed.absent(type).stored());
                } else if (!types.get(column).nullable()) {
                    values.set(
                            column, new Typed(type, ((Value.Scalar) values.get(column)).expr(), Exprs.TRUE).stored());
                }
            }
            return program.giving(Lowered.tuple(values));
        });
        return new Lowered(PlanNode.of(new ListSource(tuples, partitions)).then(typeNulls), types);
    }

    private static Object stored(Object value, Field field) {
        return value != null && field.type() instanceof ColumnType.Decimal decimal && !decimal.isWide()
                ? (Object) ((BigDecimal) value).unscaledValue().longValueExact()
                : value;
    }

    /// Runs a plan, and checks that its values are what its fields say.
    static List<List<Object>> run(Colonnade ctx, Lowered plan) {
        List<List<Object>> result = new ArrayList<>();
        for (Tuple tuple : new Rdd<Tuple>(ctx.engine(), plan.plan()).collect()) {
            List<Object> row = new ArrayList<>();
            for (Field field : plan.fields()) {
                Object value = tuple.get(row.size());
                if (value == null
                        ? !field.nullable()
                        : !field.shape().javaClass().isInstance(value)) {
                    throw new AssertionError(value + " is no value of " + field);
                }
                row.add(value == null ? null : field.type().toJava(value));
            }
            result.add(row);
        }
        return result;
    }

    /// Compares rows in order: floating-point numbers up to rounding, and all else by its text.
    static void assertSame(List<List<Object>> actual, List<List<Object>> expected, List<String> names) {
        assertThat(actual.size()).as("rows of %s", names).isEqualTo(expected.size());
        for (int row = 0; row < expected.size(); row++) {
            for (int column = 0; column < expected.get(row).size(); column++) {
                Object ours = actual.get(row).get(column);
                Object theirs = expected.get(row).get(column);
                if (!isSame(ours, theirs)) {
                    throw new AssertionError(
                            "%s is %s, not %s, in %s".formatted(names.get(column), ours, theirs, expected.get(row)));
                }
            }
        }
    }

    private static boolean isSame(Object ours, Object theirs) {
        if ((ours instanceof Double || ours instanceof Float) && ours.getClass().isInstance(theirs)) {
            double expected = ((Number) theirs).doubleValue();
            double tolerance = ours instanceof Float ? 1e-6 : 1e-9;
            return ours.equals(theirs)
                    || Math.abs(((Number) ours).doubleValue() - expected) <= tolerance * (1 + Math.abs(expected));
        }
        return String.valueOf(ours).equals(String.valueOf(theirs));
    }

    @Override
    public void close() throws SQLException {
        duck.close();
    }
}
