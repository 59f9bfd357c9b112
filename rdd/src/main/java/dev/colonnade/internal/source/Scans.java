package dev.colonnade.internal.source;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.io.FileScan;
import dev.colonnade.internal.plan.Task;
import org.jspecify.annotations.Nullable;

/// What the sources that read files have in common.
public final class Scans {
    private Scans() {}

    /// Takes over the reader, and tells the task how many bad rows it leaves out.
    public static BatchReader counted(FileScan.Reader reader, Task task) {
        return new BatchReader() {

            @Override
            public @Nullable Batch next() {
                Batch batch = reader.next();
                task.countSkipped(reader.skippedRows());
                return batch;
            }

            @Override
            public void close() {
                reader.close();
            }
        };
    }
}
