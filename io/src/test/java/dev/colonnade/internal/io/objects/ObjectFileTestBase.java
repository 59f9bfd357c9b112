package dev.colonnade.internal.io.objects;

import static dev.colonnade.internal.io.Location.local;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.io.ReaderTestBase;
import dev.colonnade.internal.shape.Decoder;
import dev.colonnade.internal.shape.Encoder;
import dev.colonnade.internal.shape.Rows;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

abstract class ObjectFileTestBase extends ReaderTestBase {
    Rows encode(List<?> elements) {
        return new Encoder(memory).encode(elements.toArray(), elements.size());
    }

    byte[] bytesOf(List<? extends List<?>> frames) {
        var bytes = new ByteArrayOutputStream();
        var writer = new ObjectFileWriter(bytes, memory);
        for (List<?> elements : frames) {
            try (Rows rows = encode(elements)) {
                writer.write(rows);
            }
        }
        writer.finish();
        return bytes.toByteArray();
    }

    String save(Object... elements) {
        return write("saved", bytesOf(List.of(Arrays.asList(elements))));
    }

    void forEachFrame(ObjectFiles files, Consumer<Rows> action) {
        for (int file = 0; file < files.count(); file++) {
            try (ObjectFiles.Reader reader = files.open(file, memory)) {
                for (Rows next = reader.next(); next != null; next = reader.next()) {
                    try (Rows rows = next) {
                        assertThat(rows.count()).isBetween(1, Batch.MAX_ROWS);
                        action.accept(rows);
                    }
                }
            }
        }
    }

    List<List<?>> frames(ObjectFiles files) {
        List<List<?>> frames = new ArrayList<>();
        forEachFrame(files, rows -> frames.add(Arrays.asList(new Decoder().decode(rows))));
        return frames;
    }

    List<Object> load(String location, String allowedClasses) {
        return frames(ObjectFiles.find(local(location), allowedClasses)).stream()
                .<Object>flatMap(List::stream)
                .toList();
    }

    List<Object> load(String location) {
        return load(location, "");
    }
}
