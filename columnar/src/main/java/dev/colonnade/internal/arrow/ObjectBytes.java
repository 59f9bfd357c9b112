package dev.colonnade.internal.arrow;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.ObjectColumnBuilder;
import dev.colonnade.internal.memory.Bitmaps;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.serial.PortableObjects;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.OutputStream;

/// The values of an object column, in one stream, so that each class is described once.
final class ObjectBytes {
    private ObjectBytes() {}

    static void write(Column column, OutputStream target) throws IOException {
        PortableObjects.write(column.length(), column::object, target);
    }

    /// The objects, null where `present` is false.
    static Column read(InputStream source, FixedColumn present, ObjectInputFilter filter, MemoryBudget memory)
            throws IOException {
        int rows = present.length();
        try (var builder = new ObjectColumnBuilder(rows, memory)) {
            PortableObjects.read(rows, source, filter).forEach(builder::append);
            try (Column values = builder.build()) {
                boolean complete = Bitmaps.count(present.values(), rows) == rows;
                return complete ? values.withoutValidity() : values.withValidity(present);
            }
        }
    }
}
