package dev.colonnade.internal.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.StringInterner;
import dev.colonnade.internal.io.ReaderTestBase;
import dev.colonnade.internal.shape.Encoder;
import dev.colonnade.internal.shape.Rows;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class LineWriterTest extends ReaderTestBase {
    private static byte[] written(Consumer<LineWriter> action) {
        var bytes = new ByteArrayOutputStream();
        var writer = new LineWriter(bytes);
        action.accept(writer);
        writer.flush();
        return bytes.toByteArray();
    }

    private static byte[] expected(List<String> lines) {
        return lines.stream().map(line -> line + "\n").collect(joining()).getBytes(UTF_8);
    }

    @Test
    void agreesWithTheJdkForEveryKindOfColumn() {
        var random = new Random(1);
        String[] pieces = {"a", "some words", "é", "한", "\uD7FF", "😀", "\uD83D", "\uDE00", "\uFFFD"};
        List<String> lines = new ArrayList<>();
        for (int row = 0; row < 20_000; row++) {
            lines.add(
                    row % 11 == 0
                            ? null
                            : random.ints(row % 5, 0, pieces.length)
                                    .mapToObj(index -> pieces[index])
                                    .collect(joining()));
        }
        for (int length = 65_531; length <= 65_537; length++) {
            lines.addAll(List.of("x".repeat(length), "x".repeat(length) + "\uD800", ""));
        }
        assertThat(written(writer -> lines.forEach(writer::write))).isEqualTo(expected(lines));
        try (Rows rows = new Encoder(memory).encode(lines.toArray(), lines.size());
                var interner = new StringInterner(memory);
                FixedColumn codes = interner.encode(rows.batch().column(0));
                Column dictionary = interner.decode(codes)) {
            assertThat(dictionary).isInstanceOf(DictionaryColumn.class);
            for (Column column : List.of(rows.batch().column(0), dictionary)) {
                assertThat(written(writer -> writer.write(column))).isEqualTo(expected(lines));
                try (Column slice = column.slice(64, 100)) {
                    assertThat(written(writer -> writer.write(slice))).isEqualTo(expected(lines.subList(64, 164)));
                }
            }
        }
    }
}
