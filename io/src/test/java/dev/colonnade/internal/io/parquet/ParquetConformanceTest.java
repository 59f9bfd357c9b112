package dev.colonnade.internal.io.parquet;

import static dev.colonnade.internal.column.DataType.BOOLEAN;
import static dev.colonnade.internal.column.DataType.DATE;
import static dev.colonnade.internal.column.DataType.DOUBLE;
import static dev.colonnade.internal.column.DataType.FLOAT;
import static dev.colonnade.internal.column.DataType.LONG;
import static dev.colonnade.internal.column.DataType.STRING;
import static dev.colonnade.internal.column.DataType.TIMESTAMP;
import static dev.colonnade.internal.io.Location.local;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.io.FileTable;
import dev.colonnade.internal.io.Input;
import dev.colonnade.internal.io.ReaderTestBase;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.schema.SchemaNode;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/// The Apache Parquet project's test files, from many writers.
class ParquetConformanceTest extends ReaderTestBase {
    private static final Set<String> NOT_TEXT = Set.of("binary_partial_truncation", "flba_field");
    /// DuckDB cannot decode these, so it reads their twins, which hold the same values.
    private static final Map<String, String> TWINS = Map.of(
            "float16_byte_stream_split",
            "float16_plain",
            "flba5_byte_stream_split",
            "flba5_plain",
            "decimal_byte_stream_split",
            "decimal_plain");

    @AutoClose
    private static final DuckDb DUCKDB = new DuckDb();

    private List<Object> column(String file, String name, DataType type) {
        return read(FileTable.parquet(local(file)), nullable(name, type)).stream()
                .map(List::getFirst)
                .toList();
    }

    private static String file(String name) {
        return shared("parquet/" + name + ".parquet").toString();
    }

    @Test
    void flatColumnsAgreeWithDuckDb() throws SQLException {
        int compared = 0;
        for (Input file : ((ParquetTable) FileTable.parquet(local(file("*")))).files()) {
            for (SchemaNode node : Footer.read(file).schema().getRootNode().children()) {
                if (!(node instanceof SchemaNode.PrimitiveNode leaf)
                        || leaf.repetitionType() == RepetitionType.REPEATED) {
                    assertRefused(() -> column(file.name(), node.name(), LONG), node.name(), "not supported");
                } else if (NOT_TEXT.contains(leaf.name())) {
                    assertRefused(() -> column(file.name(), leaf.name(), STRING), leaf.name(), "not valid UTF-8");
                } else if (!file.name().contains("int96_from_spark")) {
                    compare(file.name(), leaf);
                    compared++;
                }
            }
        }
        assertThat(compared).isEqualTo(247);
    }

    private void compare(String file, SchemaNode.PrimitiveNode leaf) throws SQLException {
        StoredType stored = StoredType.of(leaf, false);
        DataType type = Stream.of(BOOLEAN, LONG, DOUBLE, DATE, TIMESTAMP, STRING)
                .filter(stored::converts)
                .findFirst()
                .orElseThrow();
        List<Object> values = column(file, leaf.name(), type).stream()
                .map(value -> value instanceof Instant time ? time.truncatedTo(ChronoUnit.MICROS) : value)
                .toList();
        assertThat(values)
                .as("%s of %s", leaf.name(), file)
                .isEqualTo(DUCKDB.column(file, TWINS.getOrDefault(leaf.name(), leaf.name()), type));
    }

    /// DuckDB misreads the last of these values, so they come from the notes that go with the file.
    @Test
    void sparksInt96ReachesBeyondNanoseconds() {
        assertThat(column(file("int96_from_spark"), "a", TIMESTAMP))
                .isEqualTo(Stream.of(
                                1704141296123456L,
                                1704070800000000L,
                                253402225200000000L,
                                1735599600000000L,
                                null,
                                9089380393200000000L)
                        .map(micros -> micros == null ? null : Instant.EPOCH.plus(micros, ChronoUnit.MICROS))
                        .toList());
    }

    @Test
    void halfFloatsWiden() {
        assertThat(column(file("float16_nonzeros_and_nans"), "x", FLOAT))
                .containsExactly(null, 1f, -2f, Float.NaN, 0f, -1f, -0f, 2f);
    }
}
