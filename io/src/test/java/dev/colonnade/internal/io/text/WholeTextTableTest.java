package dev.colonnade.internal.io.text;

import static dev.colonnade.internal.io.Location.local;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.io.ColumnRequest;
import dev.colonnade.internal.io.FileScan;
import dev.colonnade.internal.io.FileTable;
import dev.colonnade.internal.io.ReaderTestBase;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class WholeTextTableTest extends ReaderTestBase {
    private static final List<ColumnRequest> BOTH =
            List.of(required("path", DataType.STRING), required("content", DataType.STRING));

    private FileScan scan(int minSplits) {
        return FileTable.wholeText(local(folder.toString())).scan(BOTH, minSplits);
    }

    private List<Integer> batchSizes(FileScan scan, BitSet needed) {
        List<Integer> sizes = new ArrayList<>();
        forEachBatch(scan, needed, batch -> sizes.add(batch.rows()));
        return sizes;
    }

    @Test
    void eachFileIsARow() throws Exception {
        String second = write("b c%20.txt", "\uFEFFZürich\r\n\r\uFEFF\n");
        String first = write("a.txt", "");
        String third = write("sub/c.txt", "x".repeat(300_000));
        write("_SUCCESS", "");
        write(".a.txt.crc", "hidden");
        assertThat(read(copyThroughBytes(
                        FileTable.wholeText(local(folder + "/sub/..")).scan(BOTH, 2))))
                .containsExactly(
                        row("file:" + first, ""),
                        row("file:" + second, "Zürich\r\n\r\uFEFF\n"),
                        row("file:" + third, "x".repeat(300_000)));
        assertThat(read(FileTable.wholeText(local("file:" + second)), BOTH.getLast(), BOTH.getFirst()))
                .containsExactly(row("Zürich\r\n\r\uFEFF\n", "file:" + second));
    }

    @Test
    void filesAreSharedOutAmongTheSplits() {
        for (int file = 0; file < 12; file++) {
            write("%02d".formatted(file), "text");
        }
        assertThat(batchSizes(scan(1), all(2))).containsExactly(12);
        assertThat(batchSizes(scan(4), all(2))).containsExactly(3, 3, 3, 3);
        assertThat(scan(100).splitCount()).isEqualTo(12);
        write("00", "x".repeat(1 << 20));
        assertThat(batchSizes(scan(3), all(2))).containsExactly(1, 6, 5);
    }

    @Test
    void batchesAreCutByBytes() {
        for (int file = 0; file < 4; file++) {
            write("" + file, "x".repeat(5 << 20));
        }
        assertThat(batchSizes(scan(1), all(2))).containsExactly(3, 1);
        assertThat(batchSizes(scan(1), all(1))).containsExactly(4);
    }

    @Test
    void contentIsReadOnlyIfItIsNeeded() throws IOException {
        write("a.txt", "Zürich".getBytes(ISO_8859_1));
        assertRefused(() -> read(scan(1)), "a.txt", "not valid UTF-8");
        write("a.txt", "text".getBytes(UTF_16));
        assertRefused(() -> read(scan(1)), "a.txt is UTF-16");
        try (var sparse = new RandomAccessFile(write("a.txt", "long text"), "rw")) {
            sparse.setLength(3L << 30);
        }
        assertRefused(() -> read(scan(1)), "a.txt has 3221225472 bytes", "textFile");
        assertThat(batchSizes(scan(1), all(1))).containsExactly(1);
    }

    @Test
    void outputWithoutPartsHasNoRows() {
        assertRefused(() -> scan(1), "holds no files");
        write("_SUCCESS", "");
        assertThat(scan(4).splitCount()).isOne();
        assertThat(read(scan(4))).isEmpty();
    }
}
