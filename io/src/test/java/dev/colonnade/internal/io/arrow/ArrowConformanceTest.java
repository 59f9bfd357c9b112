package dev.colonnade.internal.io.arrow;

import static dev.colonnade.internal.io.Location.local;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.colonnade.internal.io.FieldsTestBase;
import dev.colonnade.internal.io.FileTable;
import dev.colonnade.internal.io.Input;
import dev.colonnade.internal.io.InputException;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.ColumnType.Simple;
import dev.colonnade.internal.schema.Field;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The Apache Arrow project's test files, against the JSON that comes with each.
class ArrowConformanceTest extends FieldsTestBase {
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "DAY", ChronoUnit.DAYS,
            "SECOND", ChronoUnit.SECONDS,
            "MILLISECOND", ChronoUnit.MILLIS,
            "MICROSECOND", ChronoUnit.MICROS,
            "NANOSECOND", ChronoUnit.NANOS);

    private JsonNode json;

    @ParameterizedTest
    @ValueSource(strings = {".arrow_file", ".stream"})
    void everyColumnHasItsValuesOrAnExoticType(String extension) throws IOException {
        Set<String> refused = new TreeSet<>();
        int compared = 0;
        for (Input file : ((ArrowTable)
                        FileTable.arrow(local(shared("arrow/*/*" + extension).toString())))
                .files()) {
            json = new ObjectMapper()
                    .readTree(Path.of(file.name().replace(extension, ".json")).toFile());
            FileTable table = FileTable.arrow(local(file.name()));
            List<Field> fields = table.fields();
            for (int index = 0; index < fields.size(); index++) {
                Field field = fields.get(index);
                if (field.type() instanceof ColumnType.Unsupported(String type)) {
                    assertRefused(() -> column(table, field), field.name(), type);
                    refused.add(type);
                } else {
                    assertThat(column(table, field))
                            .as("%s of %s", field, file.name())
                            .isEqualTo(expected(index, field.type()));
                    compared++;
                }
            }
        }
        assertThat(refused).containsExactly("BLOB", "STRUCT", "TIME");
        assertThat(compared).isGreaterThan(130);
    }

    private List<Object> expected(int index, ColumnType type) {
        List<Object> values = new ArrayList<>();
        for (JsonNode batch : json.get("batches")) {
            JsonNode field = json.get("schema").get("fields").get(index);
            for (int row = 0; row < batch.get("count").asInt(); row++) {
                values.add(decoded(field, batch.get("columns").get(index), row, type));
            }
        }
        return values;
    }

    private Object decoded(JsonNode field, JsonNode column, int row, ColumnType type) {
        if (!field.has("dictionary") || isNull(column, row)) {
            return value(field, column, row, type);
        }
        JsonNode dictionary = json.get("dictionaries")
                .valueStream()
                .filter(candidate -> candidate.get("id").equals(field.at("/dictionary/id")))
                .findFirst()
                .orElseThrow();
        return value(
                field,
                dictionary.at("/data/columns/0"),
                column.get("DATA").get(row).asInt(),
                type);
    }

    private static boolean isNull(JsonNode column, int row) {
        return column.path("VALIDITY").path(row).asInt() == 0;
    }

    private static Object value(JsonNode field, JsonNode column, int row, ColumnType type) {
        if (isNull(column, row)) {
            return null;
        }
        JsonNode data = column.path("DATA").path(row);
        return switch (type) {
            case Simple.BOOLEAN -> data.asBoolean();
            case Simple.FLOAT -> (float) data.asDouble();
            case Simple.DOUBLE -> data.asDouble();
            case Simple.VARCHAR ->
                column.has("VIEWS") ? view(column, column.get("VIEWS").get(row)) : data.asText();
            case Simple.DATE -> LocalDate.ofInstant(instant(field, data), ZoneOffset.UTC);
            case Simple.TIMESTAMP, Simple.TIMESTAMP_NS -> LocalDateTime.ofInstant(instant(field, data), ZoneOffset.UTC);
            case Simple.TIMESTAMPTZ, Simple.TIMESTAMPTZ_NS -> instant(field, data);
            case Simple integer -> integer.box(data.asLong());
            case ColumnType.Decimal decimal -> new BigDecimal(new BigInteger(data.asText()), decimal.scale());
            case ColumnType.NumberList list ->
                IntStream.range(start(field, column, row), start(field, column, row + 1))
                        .mapToObj(at -> value(field.at("/children/0"), column.at("/children/0"), at, list.element()))
                        .toList();
            case ColumnType.Unsupported _ -> throw new AssertionError(type);
        };
    }

    private static int start(JsonNode field, JsonNode column, int row) {
        return column.has("OFFSET")
                ? column.get("OFFSET").get(row).asInt()
                : row * field.at("/type/listSize").asInt();
    }

    private static Instant instant(JsonNode field, JsonNode ticks) {
        return Instant.EPOCH.plus(
                ticks.asLong(), UNITS.get(field.at("/type/unit").asText()));
    }

    private static String view(JsonNode column, JsonNode view) {
        if (view.has("INLINED")) {
            return view.get("INLINED").asText();
        }
        String buffer = column.get("VARIADIC_DATA_BUFFERS")
                .get(view.get("BUFFER_INDEX").asInt())
                .asText();
        return new String(
                HexFormat.of().parseHex(buffer),
                view.get("OFFSET").asInt(),
                view.get("SIZE").asInt(),
                UTF_8);
    }

    @Test
    void damageAnywhereGivesRowsOrAnErrorThatNamesTheFile() throws IOException {
        var random = new Random(1);
        Set<String> problems = new HashSet<>();
        for (String name : List.of(
                "cpp-21.0.0/generated_dictionary.stream",
                "cpp-21.0.0/generated_binary_view.arrow_file",
                "cpp-21.0.0/generated_nested.stream",
                "2.0.0-compression/generated_lz4.stream",
                "2.0.0-compression/generated_zstd.arrow_file")) {
            byte[] sound = Files.readAllBytes(shared("arrow/" + name));
            for (int attempt = 0; attempt < 300; attempt++) {
                byte[] bytes = sound.clone();
                bytes[random.nextInt(bytes.length)] ^= (byte) (1 + random.nextInt(255));
                FileTable table = FileTable.arrow(local(write("damaged.arrow", bytes)));
                try {
                    List<Field> readable = table.fields().stream()
                            .filter(field -> !(field.type() instanceof ColumnType.Unsupported))
                            .toList();
                    forEachBatch(table.scanFields(readable, List.of(), 1), all(readable.size()), _ -> {});
                } catch (InputException e) {
                    assertThat(e).hasMessageContaining("damaged.arrow");
                    problems.add(e.getMessage());
                }
            }
        }
        assertThat(String.join("\n", problems))
                .contains("has the offsets", "has the code", "has a view", "UTF-8", "LZ4");
    }
}
