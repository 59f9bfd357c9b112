package dev.colonnade;

import dev.colonnade.internal.engine.Engine;
import dev.colonnade.internal.engine.Failures;
import dev.colonnade.internal.io.FileTable;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.source.RecordSource;
import java.util.List;

/// Named columns in files. Nothing is read but headers until an action runs on a dataset made from it.
public final class Table {
    private final Engine engine;
    private final FileTable files;

    Table(Engine engine, FileTable files) {
        this.engine = engine;
        this.files = files;
    }

    /// The column names, as the first file has them.
    public List<String> columns() {
        return Failures.whileUsingFiles(files::columnNames);
    }

    /// The rows as records. Each component takes the column of its name, ignoring case and punctuation, and gives a CSV
    /// column its type. Other columns are never read, and neither are components that a job does not use.
    ///
    /// A component may be a primitive, a box, `String`, an enum, `LocalDate`, `LocalDateTime` or `Instant`. A null
    /// in a primitive component fails the job that reads it.
    ///
    /// @throws ColonnadeException if a column is missing, ambiguous or of the wrong type
    public <T extends Record> Rdd<T> as(Class<T> recordClass) {
        RecordSource source = Failures.whileUsingFiles(() -> RecordSource.of(files, recordClass, engine.threads()));
        return new Rdd<>(engine, source.schema().construct(PlanNode.of(source)));
    }

    /// The files and their columns.
    public String explain() {
        return files.describe() + "\n  columns " + String.join(", ", columns()) + "\n";
    }
}
