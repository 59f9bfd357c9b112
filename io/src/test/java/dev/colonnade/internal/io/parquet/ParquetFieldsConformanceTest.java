package dev.colonnade.internal.io.parquet;

import static dev.colonnade.internal.io.Location.local;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.io.Condition;
import dev.colonnade.internal.io.FieldsTestBase;
import dev.colonnade.internal.io.FileTable;
import dev.colonnade.internal.io.Input;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/// The Apache Parquet project's test files as tables.
class ParquetFieldsConformanceTest extends FieldsTestBase {
    /// DuckDB misreads the first, whose values [ParquetConformanceTest] has. The second is not text, and DuckDB cannot
    /// open the file of the third.
    private static final Set<String> APART = Set.of(
            "int96_from_spark.parquet a",
            "binary_truncated_min_max.parquet binary_partial_truncation",
            "map_no_value.parquet my_list");

    @Test
    void columnsAgreeWithDuckDbAndStatisticsHideNoValue() {
        Set<String> refused = new TreeSet<>();
        int compared = 0;
        for (Input file : ((ParquetTable)
                        FileTable.parquet(local(shared("parquet/*.parquet").toString())))
                .files()) {
            FileTable table = FileTable.parquet(local(file.name()));
            for (Field field : table.fields()) {
                if (field.type() instanceof ColumnType.Unsupported(String type)) {
                    assertRefused(() -> column(table, field), field.name(), type);
                    refused.add(type);
                } else if (!APART.contains(Path.of(file.name()).getFileName() + " " + field.name())) {
                    compare(file.name(), table, field);
                    compared++;
                }
            }
        }
        assertThat(refused).containsExactly("BLOB", "LIST", "MAP", "NULL[]", "STRUCT", "VARCHAR[]");
        assertThat(compared).isEqualTo(250);
    }

    private void compare(String file, FileTable table, Field field) {
        List<Object> values = column(table, field);
        // DuckDB cannot decode every type from split streams, but their twins hold the same values.
        String twin = field.name().replace("_byte_stream_split", "_plain");
        String cast = field.type() == ColumnType.Simple.VARCHAR ? "" : "::" + field.type();
        List<Object> expected = duck.rows("select \"" + twin + "\"" + cast + " from '" + file + "'").stream()
                .map(List::getFirst)
                .toList();
        assertThat(values.stream()
                        .map(value -> value instanceof LocalDateTime time ? time.truncatedTo(ChronoUnit.MICROS) : value)
                        .toList())
                .as("%s of %s", field.name(), file)
                .isEqualTo(expected);
        if (!(field.type() instanceof ColumnType.NumberList)) {
            values.stream().distinct().limit(4).forEach(value -> {
                Condition equal = value == null
                        ? new Condition.IsNull(field.name())
                        : new Condition.Between(field.name(), value, value);
                assertThat(count(table.scanFields(List.of(), List.of(equal), 1)))
                        .as("%s in %s", equal, file)
                        .isGreaterThanOrEqualTo(Collections.frequency(values, value));
            });
        }
    }

    @Test
    void bytesThatAreNotTextAreRefusedAsBlobs() {
        FileTable table = FileTable.parquet(
                local(shared("parquet/binary_truncated_min_max.parquet").toString()));
        assertRefused(() -> rows(table), "binary_partial_truncation", "BLOB");
    }
}
