package dev.colonnade.bench.data;

/// A kind of data file.
public enum Format {
    PARQUET("parquet", "FORMAT parquet"),
    CSV("csv", "FORMAT csv"),
    /// For a dataset of [Line]s.
    TEXT("txt", "FORMAT csv, HEADER false, QUOTE ''");

    final String extension;
    /// What makes DuckDB's `COPY` write it.
    final String copyOptions;

    Format(String extension, String copyOptions) {
        this.extension = extension;
        this.copyOptions = copyOptions;
    }
}
