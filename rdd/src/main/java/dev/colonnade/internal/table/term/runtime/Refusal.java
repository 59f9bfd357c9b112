package dev.colonnade.internal.table.term.runtime;

/// A value that a function does not take. It has no stack trace, since `TRY_CAST` may meet one in every row.
final class Refusal extends RuntimeException {
    Refusal() {
        super(null, null, false, false);
    }
}
