package dev.colonnade.internal.io.output;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.schema.Field;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;

/// A way to write a table's rows to a file.
public interface TableFormat extends Serializable {
    /// With its dot, such as `.csv.gz`.
    String extension();

    /// Starts a file, which is valid also if it gets no rows.
    Writer open(OutputStream file, List<Field> fields, MemoryBudget memory);

    /// Closing it frees its memory, and leaves the stream open.
    interface Writer extends Resource {
        /// Borrows a batch with a column for each field.
        void write(Batch rows);

        void finish();
    }
}
