package dev.colonnade.internal.table;

import dev.colonnade.internal.table.term.Term;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// A relation's column. Its number stays the same through every relation that passes it on.
///
/// @param table the alias that may qualify its name
/// @param isHidden whether it can be reached only by a qualified name, as each side's key can after a join on shared
///     names
public record Attribute(int id, @Nullable String table, String name, boolean isHidden) {
    private static final AtomicInteger NEXT_ID = new AtomicInteger();

    static Attribute named(String name) {
        return new Attribute(NEXT_ID.getAndIncrement(), null, name, false);
    }

    /// Another column that is called the same.
    Attribute fresh() {
        return new Attribute(NEXT_ID.getAndIncrement(), table, name, isHidden);
    }

    Attribute in(String alias) {
        return new Attribute(id, alias, name, isHidden);
    }

    Attribute hidden() {
        return new Attribute(id, table, name, true);
    }

    Term.Slot slot() {
        return new Term.Slot(id, name);
    }
}
