package dev.colonnade.internal.io.arrow;

import dev.colonnade.internal.io.ColumnRequest;
import dev.colonnade.internal.io.Condition;
import dev.colonnade.internal.io.FileScan;
import dev.colonnade.internal.io.FileTable;
import dev.colonnade.internal.io.Input;
import dev.colonnade.internal.io.SplitScan;
import dev.colonnade.internal.io.TypedFiles;
import dev.colonnade.internal.schema.Field;
import java.util.List;
import java.util.stream.Stream;

/// Files in either of Arrow's IPC formats, whose columns may differ.
public record ArrowTable(String location, List<Input> files) implements FileTable {
    @Override
    public List<String> columnNames() {
        return TypedIpc.read(files.getFirst()).fields().stream()
                .map(Field::name)
                .toList();
    }

    @Override
    public FileScan scan(List<ColumnRequest> columns, int minSplits) {
        return TypedFiles.scan(typed().toList(), columns, minSplits);
    }

    @Override
    public List<Field> fields() {
        return TypedFiles.fields(typed());
    }

    @Override
    public FileScan scanFields(List<Field> wanted, List<Condition> conditions, int minSplits) {
        return TypedFiles.scanFields(typed(), wanted, conditions, minSplits);
    }

    private Stream<TypedIpc> typed() {
        return files.stream().map(TypedIpc::read);
    }

    @Override
    public String describe() {
        return SplitScan.describe("Arrow", location, files);
    }
}
