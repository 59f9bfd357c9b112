package dev.colonnade.internal.io;

import dev.colonnade.internal.io.csv.CsvTable;
import dev.colonnade.internal.io.parquet.ParquetTable;
import dev.colonnade.internal.io.text.TextTable;
import dev.colonnade.internal.io.text.WholeTextTable;
import java.util.List;

/// Files of one format, found and ready to be scanned.
public interface FileTable {
    /// @param location a file, a folder or a glob
    /// @throws InputException if there is no such file
    static FileTable parquet(String location) {
        return new ParquetTable(location, LocalFiles.find(location));
    }

    static FileTable csv(String location) {
        return new CsvTable(location, LocalFiles.find(location));
    }

    /// Text files as one string column, named `line`, that is never null.
    static FileTable text(String location) {
        return new TextTable(location, LocalFiles.findSaved(location));
    }

    /// Text files as one row each, in the string columns `path` and `content`, which are never null.
    static FileTable wholeText(String location) {
        return new WholeTextTable(location, LocalFiles.findSaved(location));
    }

    /// The first file's column names.
    List<String> columnNames();

    /// Checks the request against every file's header or footer, and cuts the files into splits.
    ///
    /// @param minSplits how many splits to aim for at least, where the files are large enough to be worth cutting
    /// @throws InputException if a column is missing, ambiguous or of the wrong type
    FileScan scan(List<ColumnRequest> columns, int minSplits);

    /// For plans, such as "Parquet trips/*.parquet (12 files)".
    String describe();
}
