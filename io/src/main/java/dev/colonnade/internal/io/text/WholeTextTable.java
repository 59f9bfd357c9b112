package dev.colonnade.internal.io.text;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.io.ColumnRequest;
import dev.colonnade.internal.io.FileScan;
import dev.colonnade.internal.io.FileTable;
import dev.colonnade.internal.io.Hosts;
import dev.colonnade.internal.io.Input;
import dev.colonnade.internal.io.SplitScan;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/// Text files as one row each, of the file's `path` and its `content`.
public record WholeTextTable(String location, List<Input> files) implements FileTable {
    private static final List<String> NAMES = List.of("path", "content");

    @Override
    public List<String> columnNames() {
        return NAMES;
    }

    @Override
    public FileScan scan(List<ColumnRequest> columns, int minSplits) {
        List<Boolean> isContent = columns.stream()
                .map(request -> TextTable.indexOf(request, NAMES, location) == NAMES.indexOf("content"))
                .toList();
        return new Scan(isContent, SplitScan.group(files, minSplits));
    }

    @Override
    public String describe() {
        return SplitScan.describe("Whole text", location, files);
    }

    private record Scan(List<Boolean> isContent, List<List<Input>> splits) implements FileScan {
        @Override
        public List<DataType> types() {
            return Collections.nCopies(isContent.size(), DataType.STRING);
        }

        @Override
        public long roughRows() {
            return splits.stream().mapToLong(List::size).sum();
        }

        @Override
        public List<String> hosts(int split) {
            return Hosts.storingMostOf(splits.get(split));
        }

        @Override
        public int splitCount() {
            return splits.size();
        }

        @Override
        public Reader open(int split, BitSet needed, MemoryBudget memory) {
            return new WholeTextReader(splits.get(split), isContent, (BitSet) needed.clone(), memory);
        }
    }
}
