package dev.colonnade.internal.io.parquet;

import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.io.Input;
import dev.colonnade.internal.io.PlannedFile;
import dev.colonnade.internal.memory.MemoryBudget;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/// A file that is cut between row groups.
///
/// @param types what each of the columns is delivered as
record ParquetFile(Input input, List<ParquetColumn> columns, List<DataType> types, List<Group> groups)
        implements PlannedFile {
    /// A row group, which Hardwood gives to the range that holds the offset of its middle.
    ///
    /// @param wanted false if its statistics show that it has no row that is asked for
    record Group(long start, long middle, long rows, boolean wanted) implements Serializable {}

    /// Neighbouring groups, by their offsets and their rows in the file.
    record Run(long from, long to, long firstRow, long endRow) {}

    ParquetFile delivering(List<DataType> common) {
        return new ParquetFile(input, columns, common, groups);
    }

    /// Where offsets do not follow the order of the rows, only the whole file can be read.
    private boolean isOrdered() {
        return IntStream.range(0, groups.size()).allMatch(index -> end(index) > groups.get(index).middle);
    }

    private long end(int group) {
        return group + 1 < groups.size() ? groups.get(group + 1).start : input.size();
    }

    @Override
    public long cutNear(long offset) {
        long nearest = 0;
        for (int index = 0; index < groups.size(); index++) {
            if (Math.abs(end(index) - offset) < Math.abs(nearest - offset)) {
                nearest = end(index);
            }
        }
        return isOrdered() ? nearest : 0;
    }

    @Override
    public long roughRows() {
        return runs(0, input.size()).stream()
                .mapToLong(run -> run.endRow - run.firstRow)
                .sum();
    }

    /// The wanted groups that start in a range of offsets.
    private List<Run> runs(long from, long to) {
        if (!isOrdered()) {
            return List.of(new Run(
                    0, Long.MAX_VALUE, 0, groups.stream().mapToLong(Group::rows).sum()));
        }
        List<Run> runs = new ArrayList<>();
        long row = 0;
        for (int index = 0; index < groups.size(); index++) {
            Group group = groups.get(index);
            if (group.wanted && from <= group.start && group.start < to) {
                Run before = !runs.isEmpty() && runs.getLast().endRow == row
                        ? runs.removeLast()
                        : new Run(group.start, group.start, row, row);
                runs.add(new Run(before.from, end(index), before.firstRow, row + group.rows));
            }
            row += group.rows;
        }
        return runs;
    }

    @Override
    public BatchReader open(long from, long to, BitSet needed, MemoryBudget memory) {
        return new ParquetReader(this, runs(from, to), needed, memory);
    }
}
