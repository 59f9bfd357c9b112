package dev.colonnade.internal.table;

import dev.colonnade.internal.operator.JoinKind;
import dev.colonnade.internal.table.term.QueryException;
import dev.colonnade.internal.table.term.Term;
import dev.colonnade.internal.table.term.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/// The conditions of a join, sorted by which sides they read.
final class JoinConditions {
    /// For each side, the terms that have to be equal to the other's.
    final List<List<Term>> keys = List.of(new ArrayList<>(), new ArrayList<>());

    /// For each side, the conditions that read it alone.
    final List<List<Term>> within = List.of(new ArrayList<>(), new ArrayList<>());

    /// The rest.
    final List<Term> across = new ArrayList<>();

    private final List<Set<Integer>> columns;

    JoinConditions(List<Term> conditions, List<Relation> sides) {
        columns = sides.stream().map(side -> side.fields().keySet()).toList();
        for (Term condition : conditions) {
            if (isWithin(0, condition) || isWithin(1, condition)) {
                within.get(isWithin(0, condition) ? 0 : 1).add(condition);
            } else if (!addKeys(condition)) {
                across.add(condition);
            }
        }
    }

    private boolean isWithin(int side, Term term) {
        return columns.get(side).containsAll(Names.slots(List.of(term)));
    }

    /// Returns false, and adds nothing, unless the condition is an equality between the sides.
    boolean addKeys(Term condition) {
        if (!(condition instanceof Term.Call(String function, List<Term> operands))
                || !function.equals("=")
                || isWithin(0, condition)
                || isWithin(1, condition)) {
            return false;
        }
        for (List<Term> sides : List.of(operands, operands.reversed())) {
            if (isWithin(0, sides.getFirst()) && isWithin(1, sides.getLast())) {
                keys.getFirst().add(sides.getFirst());
                keys.getLast().add(sides.getLast());
                return true;
            }
        }
        return false;
    }

    void requireNoneAcross(JoinKind kind) {
        if (!across.isEmpty()) {
            throw new QueryException("A " + kind.description()
                    + " takes equalities between its sides, and conditions on one side, but not "
                    + Terms.describe(across.getFirst()) + ". Only an inner join takes that.");
        }
    }
}
