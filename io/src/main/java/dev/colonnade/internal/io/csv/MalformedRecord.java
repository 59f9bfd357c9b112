package dev.colonnade.internal.io.csv;

import dev.colonnade.internal.io.InputException;
import dev.colonnade.internal.io.TextInput;
import dev.colonnade.internal.io.TextWindow;

/// Bytes that are not CSV, if it is true that a record starts where the scanner was told one does.
final class MalformedRecord extends RuntimeException {
    private final long offset;

    MalformedRecord(long offset, String problem) {
        super(problem, null, false, false);
        this.offset = offset;
    }

    InputException in(TextInput file) {
        return new InputException(TextWindow.place(file, offset) + ": " + getMessage());
    }
}
