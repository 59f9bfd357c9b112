package dev.colonnade.internal.table.term;

/// A query is wrong for the types that its columns have, and might be right for others.
public final class TypeMismatchException extends QueryException {
    public TypeMismatchException(String message) {
        super(message);
    }
}
