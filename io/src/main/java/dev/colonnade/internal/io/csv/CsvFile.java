package dev.colonnade.internal.io.csv;

import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.io.ColumnRequest;
import dev.colonnade.internal.io.Input;
import dev.colonnade.internal.io.InputException;
import dev.colonnade.internal.io.PlannedFile;
import dev.colonnade.internal.io.TextWindow;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/// A file that can be cut anywhere: a record belongs to the range that holds its first byte.
record CsvFile(Input input, Header header, List<CsvColumn> columns) implements PlannedFile {
    /// Empty for a file that has not even a header.
    static Optional<CsvFile> plan(Input input, List<ColumnRequest> requests) {
        return HeaderFinder.find(input, requests)
                .map(header -> new CsvFile(input, header, columns(input, header, requests)));
    }

    private static List<CsvColumn> columns(Input input, Header header, List<ColumnRequest> requests) {
        if (header.names().stream().anyMatch(name -> name.contains("\uFFFD"))) {
            throw new InputException(TextWindow.place(input, header.end() - 1)
                    + ": the header is not valid UTF-8. Save the file in that encoding.");
        }
        var names = new ColumnNames(header.names());
        int[] fields = requests.stream()
                .mapToInt(request -> names.indexOf(request, input.name()))
                .toArray();
        return Conventions.learn(input, header, requests, fields);
    }

    @Override
    public BatchReader open(long from, long to, BitSet needed, MemoryBudget memory) {
        return new CsvReader(this, from, to, needed, memory);
    }
}
