package dev.colonnade.internal.table;

import dev.colonnade.internal.table.term.Term;
import org.jspecify.annotations.Nullable;

/// A term as a user gave it to a table's method.
///
/// @param alias the name for its column, if one was given
public record Item(Term term, @Nullable String alias, boolean descending, boolean nullsFirst) {
    public static Item of(Term term) {
        return new Item(term, null, false, false);
    }

    Item with(Term other) {
        return new Item(other, alias, descending, nullsFirst);
    }
}
