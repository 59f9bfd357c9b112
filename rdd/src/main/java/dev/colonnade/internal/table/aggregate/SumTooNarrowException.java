package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.table.term.QueryException;

/// A total needs more than 64 bits, so that only [Aggregates#WIDE_SUM] can give it.
public final class SumTooNarrowException extends QueryException {
    SumTooNarrowException(String message) {
        super(message);
    }
}
