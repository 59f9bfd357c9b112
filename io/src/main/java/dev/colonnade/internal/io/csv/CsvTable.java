package dev.colonnade.internal.io.csv;

import dev.colonnade.internal.io.ColumnRequest;
import dev.colonnade.internal.io.Condition;
import dev.colonnade.internal.io.FileScan;
import dev.colonnade.internal.io.FileTable;
import dev.colonnade.internal.io.Input;
import dev.colonnade.internal.io.InputException;
import dev.colonnade.internal.io.SplitScan;
import dev.colonnade.internal.io.TextInput;
import dev.colonnade.internal.io.TypeTooNarrowException;
import dev.colonnade.internal.schema.Field;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// CSV files. Each has its own delimiter, order of columns and ways of writing numbers and dates. Empty files, which
/// writers make for partitions without rows, are left out.
public final class CsvTable implements FileTable {
    private static final AtomicLong TABLES = new AtomicLong();

    private final long id = TABLES.incrementAndGet();
    private final String location;
    private final List<Input> files;
    private final CsvSettings settings;
    /// Not made for a job whose record gives the types.
    private @Nullable CsvSchema schema;

    public CsvTable(String location, List<Input> files, CsvSettings settings) {
        this.location = location;
        this.files = files;
        this.settings = settings;
    }

    private Stream<TextInput> texts() {
        return files.stream().map(file -> TextInput.of(file, settings.encoding()));
    }

    @Override
    public List<String> columnNames() {
        return texts().flatMap(text -> HeaderFinder.find(text, settings, List.of()).stream())
                .findFirst()
                .orElseThrow(this::noHeader)
                .names();
    }

    @Override
    public FileScan scan(List<ColumnRequest> columns, int minSplits) {
        List<CsvFile> planned = texts().flatMap(text -> CsvFile.plan(text, settings, columns).stream())
                .toList();
        if (planned.isEmpty()) {
            throw noHeader();
        }
        return new SplitScan(columns.stream().map(ColumnRequest::type).toList(), planned, minSplits);
    }

    private synchronized CsvSchema schema() {
        if (schema == null) {
            schema = CsvSchema.sample(id, texts().toList(), settings).orElseThrow(this::noHeader);
        }
        return schema;
    }

    @Override
    public List<Field> fields() {
        return schema().fields();
    }

    @Override
    public FileScan scanFields(List<Field> wanted, List<Condition> conditions, int minSplits) {
        return new SplitScan(
                wanted.stream().map(field -> field.shape().type()).toList(), schema().plan(wanted), minSplits);
    }

    /// Looks at every value of every file, so one call settles all the columns.
    @Override
    public synchronized boolean widen(TypeTooNarrowException e) {
        if (e.table() != id) {
            return false;
        }
        schema = schema().completed();
        return true;
    }

    @Override
    public synchronized void settleTypes() {
        schema = schema().completed();
    }

    private InputException noHeader() {
        return new InputException(location + " is empty. A CSV file needs a header that names its columns.");
    }

    @Override
    public String describe() {
        return SplitScan.describe("CSV", location, files);
    }
}
