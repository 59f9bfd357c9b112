package dev.colonnade.internal.spill;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.memory.MemoryBudget;
import java.io.IOException;
import java.util.List;

/// Reads one column of a [Spilled] batch. It holds no memory of the column that was written.
interface ColumnReader {
    /// Takes the column's bytes from each segment, and joins their `rows` rows.
    Column read(List<Segment> segments, int rows, MemoryBudget memory) throws IOException;
}
