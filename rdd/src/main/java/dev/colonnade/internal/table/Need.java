package dev.colonnade.internal.table;

import dev.colonnade.internal.table.term.Term;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// What is wanted of a relation. Passing it down is all the optimizing that a plan gets: only these columns are read
/// and shuffled, filters are tested as early as they can be, and rows whose order nobody sees are not sorted.
///
/// @param filters to be applied to the rows
record Need(Set<Integer> columns, List<Term> filters, boolean inOrder) {
    static Need of(Collection<? extends Term> terms, List<Term> filters, boolean inOrder) {
        return new Need(Names.slots(terms), filters, inOrder);
    }

    /// The columns that are wanted or tested.
    Set<Integer> read() {
        return plus(filters);
    }

    /// The columns that are wanted, and those that some terms read.
    Set<Integer> plus(Collection<? extends Term> terms) {
        Set<Integer> read = new LinkedHashSet<>(columns);
        read.addAll(Names.slots(terms));
        return read;
    }
}
