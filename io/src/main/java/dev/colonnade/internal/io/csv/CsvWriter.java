package dev.colonnade.internal.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.io.output.TableFormat;
import dev.colonnade.internal.schema.Field;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/// Writes batches row by row into a buffer, with a [ColumnPrinter] for each column.
final class CsvWriter implements TableFormat.Writer {
    private static final int BUFFER_BYTES = 64 << 10;

    private final ColumnPrinter[] printers;
    private final char delimiter;
    private final Text buffer = new Text();
    private final OutputStream stream;
    private boolean open = true;

    CsvWriter(OutputStream file, List<Field> fields, CsvFormat format) {
        CsvSettings settings = format.settings();
        this.delimiter = Objects.requireNonNullElse(settings.delimiter(), ',');
        var quoting = new Quoting(delimiter, settings);
        this.printers = fields.stream()
                .map(field -> new ColumnPrinter(field, fields.size() == 1, settings, quoting))
                .toArray(ColumnPrinter[]::new);
        if (!Boolean.FALSE.equals(settings.header())) {
            writeHeader(fields, quoting);
        }
        try {
            this.stream = format.compression().compress(new KeptOpen(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void writeHeader(List<Field> fields, Quoting quoting) {
        for (int index = 0; index < fields.size(); index++) {
            byte[] name = fields.get(index).name().getBytes(UTF_8);
            quoting.appendText(name, name.length, buffer);
            buffer.append(index + 1 < fields.size() ? delimiter : '\n');
        }
    }

    @Override
    public void write(Batch rows) {
        Column[] columns = rows.columns().toArray(Column[]::new);
        for (int row = 0; row < rows.rows(); row++) {
            for (int index = 0; index < columns.length; index++) {
                printers[index].print(columns[index], row, buffer);
                buffer.append(index + 1 < columns.length ? delimiter : '\n');
            }
            if (buffer.size() >= BUFFER_BYTES) {
                drain();
            }
        }
    }

    private void drain() {
        try {
            buffer.drainTo(stream);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void finish() {
        drain();
        open = false;
        try {
            stream.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            if (open) {
                open = false;
                stream.close();
            }
        } catch (IOException | UncheckedIOException _) {
            // The file is being abandoned for an earlier failure. This only frees the compressor.
        }
    }

    /// Lets a compressor be closed, which ends its data and frees its memory, without closing the file.
    private static final class KeptOpen extends FilterOutputStream {
        KeptOpen(OutputStream file) {
            super(file);
        }

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
            out.write(bytes, from, length);
        }

        @Override
        public void close() throws IOException {
            flush();
        }
    }
}
