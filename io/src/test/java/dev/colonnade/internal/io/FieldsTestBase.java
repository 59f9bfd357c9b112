package dev.colonnade.internal.io;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.io.output.TableFormat;
import dev.colonnade.internal.io.parquet.DuckDb;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;

/// Reads files as tables do.
public abstract class FieldsTestBase extends ReaderTestBase {
    /// Every type that DuckDB and tables have in common, from a number `i`.
    protected static final String ALL_TYPES = Stream.of(
                    "i % 3 = 0",
                    "(i % 256 - 128)::tinyint",
                    "(i - 500)::smallint",
                    "(i * 1000)::integer",
                    "i * -99999999999",
                    "(i / 7)::float",
                    "['nan', '-0.0', '-inf', '0.1'][i % 4 + 1]::double",
                    "['é', '', 'a longer text'][i % 3 + 1]",
                    "concat('😀', hash(i))",
                    "date '1950-01-01' + i::int",
                    "make_timestamp(i * 999999937 - 7777777777)",
                    "make_timestamp_ns(i * 999999937)",
                    "make_timestamptz(i * 1000001)",
                    "(i / 100 - 50)::decimal(9, 2)",
                    "concat('-0.', hash(i))::decimal(18, 18)",
                    "concat(if(i % 2 = 0, '-', ''), hash(i), '.', i)::decimal(38, 10)",
                    "[i, null, -i][1:i % 4]",
                    "[i / 3, 0.5]::float[]",
                    "[(i % 100)::tinyint]")
            .map(value -> "case when i < 70 or hash(i) % 5 > 0 then " + value + " end \"c"
                    + (value.startsWith("[") ? "" : ".") + value.hashCode() + "\"")
            .collect(joining(", ", "i, ", ""));

    @AutoClose
    protected final DuckDb duck = new DuckDb();

    /// Has DuckDB write the result of a query over the numbers `i` below `rows`.
    protected String generate(String name, String columns, int rows) {
        String file = write(name, "");
        String options = name.endsWith(".parquet") ? "(row_group_size 2048)" : "";
        duck.execute("copy (select %s from range(%d) r(i)) to '%s' %s".formatted(columns, rows, file, options));
        return file;
    }

    protected static List<String> describe(FileTable table) {
        return table.fields().stream()
                .map(field -> field.name() + " " + field.type())
                .toList();
    }

    protected List<List<Object>> rows(FileTable table, Condition... conditions) {
        return rows(table, table.fields(), conditions);
    }

    protected List<List<Object>> rows(FileTable table, List<Field> fields, Condition... conditions) {
        List<List<Object>> rows = new ArrayList<>();
        forEachBatch(scan(table, fields, conditions), all(fields.size()), batch -> {
            for (int row = 0; row < batch.rows(); row++) {
                List<Object> values = new ArrayList<>();
                for (int index = 0; index < fields.size(); index++) {
                    values.add(value(batch.column(index), row, fields.get(index)));
                }
                rows.add(values);
            }
        });
        return rows;
    }

    protected List<Object> column(FileTable table, Field field) {
        return rows(table, List.of(field)).stream().map(List::getFirst).toList();
    }

    private static FileScan scan(FileTable table, List<Field> fields, Condition... conditions) {
        try {
            return copyThroughBytes(table.scanFields(fields, List.of(conditions), 3));
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    private static Object value(Column column, int row, Field field) {
        if (column.isNull(row)) {
            assertThat(field.nullable()).isTrue();
            return null;
        }
        Object value = value(column, row);
        return switch (field.type()) {
            case ColumnType.Simple simple when simple.isNumber() -> simple.box(column.bits(row));
            case ColumnType.Simple.TIMESTAMP, ColumnType.Simple.TIMESTAMP_NS ->
                LocalDateTime.ofInstant((Instant) value, ZoneOffset.UTC);
            default -> field.type().toJava(value);
        };
    }

    protected String convert(FileTable table, TableFormat format) {
        var bytes = new ByteArrayOutputStream();
        List<Field> fields = table.fields();
        try (TableFormat.Writer writer = format.open(bytes, fields, memory)) {
            forEachBatch(scan(table, fields), all(fields.size()), writer::write);
            writer.finish();
        }
        return write("converted" + format.extension(), bytes.toByteArray());
    }
}
