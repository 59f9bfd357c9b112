package dev.colonnade.internal.io;

/// A value does not fit the type that its column was given from a sample. See [FileTable#widen].
public final class TypeTooNarrowException extends InputException {
    public TypeTooNarrowException(String message) {
        super(message);
    }
}
