package dev.colonnade.internal.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.io.ColumnRequest;
import dev.colonnade.internal.io.FileScan;
import dev.colonnade.internal.io.FileTable;
import dev.colonnade.internal.io.Input;
import dev.colonnade.internal.io.InputException;
import dev.colonnade.internal.io.SplitScan;
import dev.colonnade.internal.io.TextInput;
import dev.colonnade.internal.io.TextWindow;
import java.util.List;

/// Text files as one string column.
public record TextTable(String location, List<Input> files) implements FileTable {
    private static final List<String> NAMES = List.of("line");

    @Override
    public List<String> columnNames() {
        return NAMES;
    }

    @Override
    public FileScan scan(List<ColumnRequest> columns, int minSplits) {
        columns.forEach(request -> indexOf(request, NAMES, location));
        return new SplitScan(
                columns.stream().map(ColumnRequest::type).toList(),
                files.stream()
                        .map(file -> TextInput.of(file, UTF_8.name()))
                        .map(text -> new TextFile(text, TextWindow.textStart(text), columns.size()))
                        .toList(),
                minSplits);
    }

    /// Which of the string columns `names` a request is for.
    static int indexOf(ColumnRequest request, List<String> names, String location) {
        int index = new ColumnNames(names).indexOf(request, location);
        if (request.type() != DataType.STRING) {
            throw new InputException(location + ", column \"" + names.get(index) + "\": text cannot be read as "
                    + request.declaration() + ". Declare it as String.");
        }
        return index;
    }

    @Override
    public String describe() {
        return SplitScan.describe("Text", location, files);
    }
}
