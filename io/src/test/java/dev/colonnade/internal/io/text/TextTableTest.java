package dev.colonnade.internal.io.text;

import static dev.colonnade.internal.io.Location.local;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.io.ColumnRequest;
import dev.colonnade.internal.io.FileScan;
import dev.colonnade.internal.io.FileTable;
import dev.colonnade.internal.io.Input;
import dev.colonnade.internal.io.ReaderTestBase;
import dev.colonnade.internal.io.TextInput;
import dev.colonnade.internal.io.TextWindow;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class TextTableTest extends ReaderTestBase {
    private static final ColumnRequest LINE = required("line", DataType.STRING);

    private static List<List<Object>> linesOf(String text) {
        return text.lines().map(line -> row(line)).toList();
    }

    @Test
    void agreesWithTheJdkAtEverySplitSize() {
        var random = new Random(1);
        String[] pieces = {"\n", "\r", "\r\n", "a", "é", " ", "\"", "some words"};
        for (int trial = 0; trial < 60; trial++) {
            String text = random.ints(trial / 3, 0, pieces.length)
                    .mapToObj(index -> pieces[index])
                    .collect(joining());
            Input input = input(write("a.txt", (trial % 2 == 0 ? "\uFEFF" : "") + text));
            var file = new TextFile(TextInput.plain(input), TextWindow.textStart(TextInput.plain(input)), 1);
            for (int step = 1; step <= input.size(); step++) {
                assertThat(readInRanges(file, 1, step)).isEqualTo(linesOf(text));
            }
        }
    }

    @Test
    void aCrlfMayMeetTheEndOfTheWindow() {
        for (String first : List.of("", "a", "ab")) {
            String text = first + "x\r\n".repeat(60_000);
            FileScan scan = FileTable.text(local(write("a.txt", text))).scan(List.of(LINE), 1);
            assertThat(read(scan)).isEqualTo(linesOf(text));
            assertThat(count(scan)).isEqualTo(60_000);
        }
    }

    @Test
    void longLinesEndBatchesEarly() {
        String text = ("x".repeat(3 << 20) + "\r\n").repeat(7);
        FileTable table = FileTable.text(local(write("a.txt", text)));
        List<Integer> sizes = new ArrayList<>();
        forEachBatch(table.scan(List.of(LINE), 1), all(1), batch -> sizes.add(batch.rows()));
        assertThat(sizes).containsExactly(6, 1);
        assertThat(read(table.scan(List.of(LINE), 20)).equals(linesOf(text))).isTrue();
    }

    @Test
    void compressedTextEndsWhereItsLastLineDoes() throws IOException {
        String fillsTheWindow = "x".repeat((128 << 10) - 2) + "\r\n";
        for (String text : List.of("", "a", "a\n\nb\r\n", fillsTheWindow, "some words\n".repeat(30_000))) {
            var bytes = new ByteArrayOutputStream();
            try (var zipped = new GZIPOutputStream(bytes)) {
                zipped.write(text.getBytes(UTF_8));
            }

            assertThat(read(FileTable.text(local(write("a.log.gz", bytes.toByteArray()))), LINE))
                    .isEqualTo(linesOf(text));
        }
    }

    @Test
    void refusesWhatIsNotUtf8() {
        assertRefused(() -> read("a\r\nb\rZürich\n".getBytes(ISO_8859_1)), "a.txt, line 3", "not valid UTF-8");
        assertRefused(() -> read("text".getBytes(UTF_16)), "a.txt is UTF-16");
        assertRefused(() -> read("text".getBytes(UTF_16LE)), "a.txt is UTF-16");
        assertRefused(() -> read(new byte[] {0x1f, (byte) 0x8b, 8, 0}), "gzip");
    }

    private void read(byte[] content) {
        read(FileTable.text(local(write("a.txt", content))), LINE);
    }

    @Test
    void readsAPlay() throws IOException {
        Path play = shared("text/romeo_and_juliet.txt");
        assertThat(read(FileTable.text(local(play.toString())), LINE)).isEqualTo(linesOf(Files.readString(play)));
    }
}
