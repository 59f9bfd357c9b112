package dev.colonnade.internal.table;

import dev.colonnade.internal.operator.JoinKind;
import dev.colonnade.internal.table.term.QueryException;
import dev.colonnade.internal.table.term.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// Makes the relations of joins.
public final class Joins {
    private Joins() {}

    /// The columns of both sides, of the rows for which `condition` is true.
    public static Relation on(JoinKind kind, Relation left, Relation other, Term condition) {
        Relation right = renumbered(other);
        List<Attribute> both =
                Stream.concat(left.columns().stream(), right.columns().stream()).toList();
        return join(kind, left, right, Filters.conjuncts(Names.resolve(condition, both)));
    }

    /// The two sides may be one table, or come from one.
    private static Relation renumbered(Relation input) {
        return Relations.project(
                input,
                input.columns().stream().map(Attribute::fresh).toList(),
                input.columns().stream().map(Attribute::slot).toList());
    }

    private static Relation join(JoinKind kind, Relation left, Relation right, List<Term> conditions) {
        List<Attribute> columns = kind.pairsUp()
                ? Stream.concat(left.columns().stream(), right.columns().stream())
                        .toList()
                : left.columns();
        return new Relation(new Step.Join(kind, conditions), List.of(left, right), columns);
    }

    /// SQL's `USING`: each key is there once, in the place of the left one.
    public static Relation using(JoinKind kind, Relation left, Relation other, List<String> names) {
        if (names.isEmpty()) {
            throw new QueryException("A join needs at least one key.");
        }
        Relation right = renumbered(other);
        Map<Attribute, Attribute> partners = new LinkedHashMap<>();
        for (String name : names) {
            partners.put(
                    Names.find(new Term.Name(null, name), left.columns()),
                    Names.find(new Term.Name(null, name), right.columns()));
        }
        List<Term> equalities = partners.entrySet().stream()
                .<Term>map(keys ->
                        Term.Call.of("=", keys.getKey().slot(), keys.getValue().slot()))
                .toList();
        Relation joined = join(kind, left, right, equalities);
        return kind.pairsUp() ? withMergedKeys(joined, kind, partners) : joined;
    }

    private static Relation withMergedKeys(Relation joined, JoinKind kind, Map<Attribute, Attribute> partners) {
        List<Attribute> columns = new ArrayList<>();
        List<Term> terms = new ArrayList<>();
        for (Attribute column : joined.columns()) {
            Attribute partner = partners.get(column);
            if (partner != null) {
                columns.add(Attribute.named(column.name()));
                terms.add(
                        switch (kind) {
                            case RIGHT -> partner.slot();
                            case FULL -> Term.Call.of("coalesce", column.slot(), partner.slot());
                            default -> column.slot();
                        });
            }
            columns.add(partner != null || partners.containsValue(column) ? column.hidden() : column);
            terms.add(column.slot());
        }
        return Relations.project(joined, columns, terms);
    }
}
