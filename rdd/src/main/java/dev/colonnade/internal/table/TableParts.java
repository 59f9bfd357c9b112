package dev.colonnade.internal.table;

import static java.util.Objects.requireNonNull;

import dev.colonnade.Table;
import dev.colonnade.internal.engine.Engine;
import org.jspecify.annotations.Nullable;

/// What a [Table] is made of, for the modules that build on tables.
public record TableParts(Engine engine, Relation relation) {
    private static @Nullable Access access;

    /// Does what only the public package can.
    public interface Access {
        TableParts open(Table table);

        Table assemble(TableParts parts);
    }

    /// Called when [Table] is loaded, which is before anyone has a table to open.
    public static void grant(Access granted) {
        access = granted;
    }

    public static TableParts of(Table table) {
        return requireNonNull(access).open(table);
    }

    public Table toTable() {
        return requireNonNull(access).assemble(this);
    }
}
