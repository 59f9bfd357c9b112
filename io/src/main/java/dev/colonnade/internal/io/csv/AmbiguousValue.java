package dev.colonnade.internal.io.csv;

import static java.util.Objects.requireNonNull;

/// A value that can be read in two ways. It is not bad, so its row is never skipped.
final class AmbiguousValue extends RuntimeException {
    AmbiguousValue(String cause, Option option) {
        super("is ambiguous: " + cause + ". Say which with " + option + ".", null, false, false);
    }

    String problem() {
        return requireNonNull(getMessage());
    }
}
