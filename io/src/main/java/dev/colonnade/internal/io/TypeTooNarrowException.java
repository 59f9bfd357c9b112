package dev.colonnade.internal.io;

/// A scan has met a value that the sample behind a column's type did not foresee. See [FileTable#widen].
public final class TypeTooNarrowException extends InputException {
    private final long table;

    public TypeTooNarrowException(long table, String message) {
        super(message);
        this.table = table;
    }

    /// Tells the table whose scan it was from the others of the JVM that planned it.
    public long table() {
        return table;
    }
}
