package dev.colonnade.internal.table;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.table.aggregate.Aggregates;
import dev.colonnade.internal.table.term.Functions;
import dev.colonnade.internal.table.term.QueryException;
import dev.colonnade.internal.table.term.Term;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// Finds the columns that names mean: the one that is spelled exactly so, or else the only one that differs in case.
final class Names {
    private Names() {}

    /// The term with a slot for each name.
    static Term resolve(Term term, List<Attribute> columns) {
        return term.replace(part -> {
            if (part instanceof Term.Call call) {
                Functions.checkName(call.function(), Aggregates.names());
            }
            return part instanceof Term.Name name ? find(name, columns).slot() : null;
        });
    }

    static Attribute find(Term.Name name, List<Attribute> columns) {
        List<Attribute> found = matches(name, columns);
        if (found.size() == 1) {
            return found.getFirst();
        }
        String shown = ColumnNames.quote(name.table() == null ? name.name() : name.table() + "." + name.name());
        if (found.size() > 1) {
            throw new QueryException("The name " + shown + " fits " + found.size()
                    + " columns. Give their tables aliases and qualify it, or rename one.");
        }
        List<String> names =
                candidates(name, columns).stream().map(Attribute::name).toList();
        if (names.isEmpty() && name.table() != null) {
            throw new QueryException(
                    "There is no table " + ColumnNames.quote(name.table()) + " for the column " + shown + ".");
        }
        String hint = names.isEmpty()
                ? " It has none at all, as in a SELECT without FROM."
                : new ColumnNames(names).hint(name.name());
        throw new QueryException("The table has no column " + shown + "." + hint);
    }

    static List<Attribute> matches(Term.Name name, List<Attribute> columns) {
        List<Attribute> candidates = candidates(name, columns);
        List<Attribute> exact = Lists.filter(candidates, column -> column.name().equals(name.name()));
        return exact.isEmpty()
                ? Lists.filter(candidates, column -> column.name().equalsIgnoreCase(name.name()))
                : exact;
    }

    private static List<Attribute> candidates(Term.Name name, List<Attribute> columns) {
        String table = name.table();
        return Lists.filter(
                columns, column -> table == null ? !column.isHidden() : table.equalsIgnoreCase(column.table()));
    }

    /// The numbers of the columns that some terms read.
    static Set<Integer> slots(Collection<? extends Term> terms) {
        Set<Integer> slots = new LinkedHashSet<>();
        for (Deque<Term> pending = new ArrayDeque<>(terms); !pending.isEmpty(); ) {
            Term term = pending.pop();
            term.operands().reversed().forEach(pending::push);
            if (term instanceof Term.Slot slot) {
                slots.add(slot.id());
            }
        }
        return slots;
    }
}
