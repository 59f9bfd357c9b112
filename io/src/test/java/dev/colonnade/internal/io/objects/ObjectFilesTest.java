package dev.colonnade.internal.io.objects;

import static dev.colonnade.internal.io.Location.local;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.arrow.BatchBytes;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.StringColumnBuilder;
import dev.colonnade.internal.column.StringInterner;
import dev.colonnade.internal.io.FileTable;
import dev.colonnade.internal.shape.Decoder;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shapes;
import example.Samples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ObjectFilesTest extends ObjectFileTestBase {
    @Test
    void everyShapeComesBack() throws Exception {
        ObjectFiles files = ObjectFiles.find(local(write("saved", bytesOf(Samples.frames()))), "");
        assertThat(frames(copyThroughBytes(files))).isEqualTo(Samples.frames());
    }

    /// If this fails, the format has changed: raise its version, and keep reading this file.
    @Test
    void versionOneStaysReadable() throws IOException {
        try (var stored = getClass().getResourceAsStream("version-1.objects")) {
            ObjectFiles files = ObjectFiles.find(local(write("saved", stored.readAllBytes())), "");
            assertThat(frames(files)).isEqualTo(Samples.frames());
            Set<String> kinds = new HashSet<>();
            forEachFrame(files, rows -> addKinds(StoredShape.of(rows.shape()), kinds));
            assertThat(kinds).containsAll(StoredShape.BUILT_IN.keySet()).contains("enum", "record", "optional");
        }
    }

    private static void addKinds(StoredShape shape, Set<String> kinds) {
        kinds.add(shape.kind());
        shape.fields().forEach(field -> addKinds(field, kinds));
    }

    @Test
    void namesNoClassOfTheEngine() {
        assertThat(new String(bytesOf(Samples.frames()), UTF_8))
                .contains("example.Samples$Positive")
                .doesNotContain("dev.colonnade");
    }

    @Test
    void eachFileIsAPartition() {
        List<Integer> many = IntStream.range(0, Batch.MAX_ROWS + 5).boxed().toList();
        write("out/part-00002", bytesOf(List.of(List.of("last"))));
        write("out/part-00001", bytesOf(List.of()));
        write("out/part-00000", bytesOf(List.of(many)));
        write("out/_SUCCESS", "");
        ObjectFiles files = ObjectFiles.find(local(folder + "/out"), "");
        assertThat(files.describe()).isEqualTo("Objects " + folder + "/out (3 files)");
        assertThat(frames(files))
                .containsExactly(
                        many.subList(0, Batch.MAX_ROWS), many.subList(Batch.MAX_ROWS, many.size()), List.of("last"));
        write("none/_SUCCESS", "");
        assertThat(ObjectFiles.find(local(folder + "/none"), "").count()).isZero();
    }

    /// An encoder would give plain strings, so this also shows that unchanged elements are never built.
    @Test
    void columnsAreHandedOnAsTheyWereStored() throws IOException {
        try (Rows plain = encode(List.of(new Samples.Box("a"), new Samples.Box("b"), new Samples.Box("a")));
                var interner = new StringInterner(memory);
                FixedColumn codes = interner.encode(plain.batch().column(0));
                Column dictionary = interner.decode(codes)) {
            forEachFrame(ObjectFiles.find(local(forge(StoredShape.of(plain.shape()), dictionary)), ""), rows -> {
                assertThat(rows.shape()).isEqualTo(plain.shape());
                assertThat(rows.batch().column(0)).isInstanceOf(DictionaryColumn.class);
            });
            assertThat(load(folder + "/saved")).containsExactly(new Decoder().decode(plain));
        }
    }

    @Test
    void anyCutOrFlipIsNoticed() {
        byte[] whole = bytesOf(List.of(List.of(1, 2), List.of("a")));
        for (int at = 0; at < whole.length; at++) {
            String cut = write("cut", Arrays.copyOf(whole, at));
            assertRefused(() -> ObjectFiles.find(local(cut), "").open(0, memory), cut + " is cut short");
            byte[] flipped = whole.clone();
            flipped[at] ^= (byte) (1 << (at % 8));
            assertRefused(() -> load(write("flipped", flipped)), "flipped");
        }
    }

    @Test
    void framesCannotBeLostOrRepeated() {
        byte[] two = bytesOf(List.of(List.of(1), List.of(2)));
        int frame = (two.length - 28) / 2;
        for (int[] ranges : List.of(
                new int[] {0, 12, 12 + frame, two.length},
                new int[] {0, 12 + frame, 12 + 2 * frame, two.length},
                new int[] {0, 12 + frame, 12, two.length},
                new int[] {0, two.length, 0, two.length})) {
            var spliced = new ByteArrayOutputStream();
            spliced.write(two, ranges[0], ranges[1] - ranges[0]);
            spliced.write(two, ranges[2], ranges[3] - ranges[2]);
            assertRefused(() -> load(write("spliced", spliced.toByteArray())), "spliced is damaged");
        }
    }

    @Test
    void saysWhatElseAFileIs() {
        assertRefused(
                () -> load(write("a", "SEQ\u0006!org.apache.hadoop.io.NullWritable")), "a is a Hadoop SequenceFile");
        assertRefused(() -> load(write("a", "1\n")), "a is not an object file", "textFile");
        assertRefused(() -> FileTable.text(local(save(1))).scan(List.of(), 1), "saved is an object file", "objectFile");
        byte[] newer = bytesOf(List.of());
        newer[11] = 2;
        assertRefused(() -> load(write("a", newer)), "a has format version 2", "newer release");
    }

    /// A file whose checksums are right, whatever it holds.
    private String forge(StoredShape shape, Column... columns) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var frames = new Frames.Writer(bytes);
        frames.write(new Frames.Frame(
                shape.toBytes(), BatchBytes.write(new Batch(columns[0].length(), List.of(columns)), memory)));
        frames.finish();
        return write("saved", bytes.toByteArray());
    }

    private String forge(Object like, Object... values) throws IOException {
        try (Rows rows = encode(Arrays.asList(values))) {
            return forge(
                    StoredShape.of(Shapes.ofObject(like)),
                    rows.batch().columns().toArray(Column[]::new));
        }
    }

    private void assertForgeryRefused(String file, String problem) {
        assertRefused(() -> forEachFrame(ObjectFiles.find(local(file), ""), _ -> {}), file, problem);
    }

    @Test
    void columnsThatKernelsCouldNotTrustAreRefused() throws IOException {
        assertForgeryRefused(forge(Samples.Borough.BRONX, 1, 2), "2 stands for no constant");
        assertForgeryRefused(forge(Samples.Borough.BRONX, -1), "-1 stands for no constant");
        assertForgeryRefused(forge(new Samples.Positive(1), 1, 0), "Positive refuses a saved value");
        assertForgeryRefused(forge(LocalDate.MAX, Long.MAX_VALUE), "LocalDate refuses a saved value");
        assertForgeryRefused(forge(1L, 1), "not those that it describes");
        assertForgeryRefused(forge(Instant.MAX, 1L), "not those that it describes");
        assertForgeryRefused(forge(true, new Samples.Ticket(1), null), "more columns than it describes");
    }

    @Test
    void textAndRowCountsAreChecked() throws IOException {
        StoredShape string = StoredShape.of(Shapes.ofObject(""));
        try (var builder = new StringColumnBuilder(1, memory)) {
            builder.append(new byte[] {'a', (byte) 0xF0}, 0, 2);
            try (Column broken = builder.build();
                    Column none = broken.slice(0, 0)) {
                assertForgeryRefused(forge(string, broken), "not valid UTF-8");
                assertForgeryRefused(forge(string, none), "has 0 rows");
            }
        }
    }

    @Test
    void whatLiesUnderANullIsNotJudged() throws IOException {
        try (Rows presence = encode(List.of(true, false));
                Rows values = encode(List.of(1, -7))) {
            for (Object element : List.of(new Samples.Positive(1), new Samples.Box(Samples.Borough.QUEENS))) {
                StoredShape shape = StoredShape.of(Shapes.ofObject(element).withNullable(true));
                assertThat(load(forge(
                                shape,
                                presence.batch().column(0),
                                values.batch().column(0))))
                        .containsExactly(element, null);
            }
        }
    }
}
