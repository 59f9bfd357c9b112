package dev.colonnade.internal.io.parquet;

import dev.colonnade.internal.io.output.TableFormat;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.schema.Field;
import java.io.OutputStream;
import java.util.List;

/// Parquet with Zstandard pages, statistics, and dictionaries wherever they are smaller.
public record ParquetFormat() implements TableFormat {
    @Override
    public String extension() {
        return ".parquet";
    }

    @Override
    public Writer open(OutputStream file, List<Field> fields, MemoryBudget memory) {
        return new ParquetWriter(file, fields, memory);
    }
}
