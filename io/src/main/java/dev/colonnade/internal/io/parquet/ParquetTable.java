package dev.colonnade.internal.io.parquet;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.io.ColumnRequest;
import dev.colonnade.internal.io.Condition;
import dev.colonnade.internal.io.FileScan;
import dev.colonnade.internal.io.FileTable;
import dev.colonnade.internal.io.Input;
import dev.colonnade.internal.io.SplitScan;
import dev.colonnade.internal.io.TypedFiles;
import dev.colonnade.internal.schema.Field;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Parquet files, whose columns may differ in order and type as long as each can give what is requested.
public final class ParquetTable implements FileTable {
    private final String location;
    private final List<Input> files;
    private volatile @Nullable List<Field> fields;

    public ParquetTable(String location, List<Input> files) {
        this.location = location;
        this.files = files;
    }

    List<Input> files() {
        return files;
    }

    @Override
    public List<String> columnNames() {
        return Footer.read(files.getFirst()).columnNames();
    }

    @Override
    public FileScan scan(List<ColumnRequest> columns, int minSplits) {
        List<ParquetFile> planned =
                files.stream().map(file -> Footer.read(file).plan(columns)).toList();
        List<DataType> types = IntStream.range(0, columns.size())
                .mapToObj(index -> commonType(planned, index))
                .toList();
        return new SplitScan(
                types, planned.stream().map(file -> file.delivering(types)).toList(), minSplits);
    }

    /// The requested type, or nanoseconds if any file has them.
    private static DataType commonType(List<ParquetFile> files, int index) {
        return files.stream().anyMatch(file -> file.types().get(index) == DataType.TIMESTAMP_NANOS)
                ? DataType.TIMESTAMP_NANOS
                : files.getFirst().types().get(index);
    }

    @Override
    public List<Field> fields() {
        List<Field> known = fields;
        if (known == null) {
            fields = known = TypedFiles.fields(typed());
        }
        return known;
    }

    @Override
    public FileScan scanFields(List<Field> wanted, List<Condition> conditions, int minSplits) {
        return TypedFiles.scanFields(typed(), wanted, conditions, minSplits);
    }

    /// Footers are read again each time, since those of many files would fill the heap.
    private Stream<TypedParquet> typed() {
        return files.stream().map(Footer::read).map(TypedParquet::new);
    }

    @Override
    public String describe() {
        return SplitScan.describe("Parquet", location, files);
    }
}
