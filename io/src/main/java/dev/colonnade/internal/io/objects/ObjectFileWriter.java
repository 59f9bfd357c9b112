package dev.colonnade.internal.io.objects;

import dev.colonnade.internal.arrow.BatchBytes;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.shape.Rows;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/// Writes one object file, for one thread. It holds nothing that needs closing.
public final class ObjectFileWriter {
    private final Frames.Writer frames;
    private final MemoryBudget memory;

    public ObjectFileWriter(OutputStream target, MemoryBudget memory) {
        this.memory = memory;
        try {
            frames = new Frames.Writer(target);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// Borrows `rows`, which may be any number and of any shape, with every column read.
    ///
    /// @throws IllegalArgumentException if an element holds an object that cannot be serialized
    public void write(Rows rows) {
        if (rows.batch().columns().contains(Column.UNREAD)) {
            throw new IllegalStateException("An object file needs every column");
        }
        StoredShape shape = StoredShape.of(rows.shape());
        rows.batch().forEachSlice(slice -> {
            try {
                frames.write(new Frames.Frame(shape.toBytes(), BatchBytes.write(slice, memory)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /// Writes the end marker, without which the file cannot be read, and flushes the stream.
    public void finish() {
        try {
            frames.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
