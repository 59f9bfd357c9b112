package dev.colonnade.internal.io.parquet;

import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.io.Input;
import dev.colonnade.internal.io.PlannedFile;
import dev.colonnade.internal.memory.MemoryBudget;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;

/// A file that is cut between row groups.
///
/// @param types what each of the columns is delivered as
record ParquetFile(Input input, List<ParquetColumn> columns, List<DataType> types, List<Group> groups)
        implements PlannedFile {
    /// A row group, which Hardwood gives to the range that holds the offset of its middle.
    record Group(long start, long middle, long rows) implements Serializable {}

    ParquetFile delivering(List<DataType> common) {
        return new ParquetFile(input, columns, common, groups);
    }

    @Override
    public long cutNear(long offset) {
        long nearest = 0;
        for (int index = 1; index <= groups.size(); index++) {
            long cut = index < groups.size() ? groups.get(index).start : input.size();
            if (cut <= groups.get(index - 1).middle) {
                // Offsets do not follow the order of the rows, so only the whole file keeps that order.
                return 0;
            }
            if (Math.abs(cut - offset) < Math.abs(nearest - offset)) {
                nearest = cut;
            }
        }
        return nearest;
    }

    @Override
    public long roughRows() {
        return rowsBefore(input.size());
    }

    /// How many rows the groups hold that start before an offset.
    long rowsBefore(long offset) {
        return groups.stream()
                .filter(group -> offset == input.size() || (offset > 0 && group.start < offset))
                .mapToLong(Group::rows)
                .sum();
    }

    @Override
    public BatchReader open(long from, long to, BitSet needed, MemoryBudget memory) {
        return new ParquetReader(this, from, to, needed, memory);
    }
}
