package dev.colonnade.internal.io.csv;

import dev.colonnade.internal.io.Compression;
import dev.colonnade.internal.io.output.TableFormat;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.schema.Field;
import java.io.OutputStream;
import java.util.List;

/// CSV in UTF-8 with LF line ends, which reads back to the same values. Dates and times are in ISO 8601.
///
/// Of the settings, it follows the delimiter, the header, the decimal mark, the first spelling of null and the
/// escaping of formulas.
public record CsvFormat(CsvSettings settings, Compression compression) implements TableFormat {
    /// For rows that follow those of another file, which may have only the header. Such files can be laid end to end,
    /// also when they are compressed.
    public CsvFormat withoutHeader() {
        return new CsvFormat(settings.with(draft -> draft.header = false), compression);
    }

    @Override
    public String extension() {
        return ".csv" + compression.extension();
    }

    @Override
    public Writer open(OutputStream file, List<Field> fields, MemoryBudget memory) {
        return new CsvWriter(file, fields, this);
    }
}
