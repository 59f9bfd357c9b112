package dev.colonnade.internal.table.term;

/// A query is wrong, or a value does not fit what it asks. The message says all that a user needs.
public class QueryException extends RuntimeException {
    public QueryException(String message) {
        super(message);
    }
}
