package dev.colonnade.internal.table.term;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/// A term as a list, to compare, hash and serialize it without recursion.
///
/// @param shells each part before its operands, with placeholders for those
record Flattened(List<Term> shells) implements Serializable {
    private static final Term PLACEHOLDER = new Term.Literal(null);

    static boolean isFlat(Term term) {
        return term.operands().stream().allMatch(operand -> operand.operands().isEmpty());
    }

    static Flattened of(Term term) {
        return new Flattened(term.parts().map(Flattened::shell).toList());
    }

    /// Stops at the first difference.
    static boolean alike(Term a, Term b) {
        Deque<Term> pending = new ArrayDeque<>(List.of(a, b));
        while (!pending.isEmpty()) {
            Term left = pending.pop();
            Term right = pending.pop();
            if (!shell(left).equals(shell(right))) {
                return false;
            }
            for (int index = 0; index < left.operands().size(); index++) {
                pending.push(right.operands().get(index));
                pending.push(left.operands().get(index));
            }
        }
        return true;
    }

    /// Looks only at the top, so that hashing each part of a term takes linear time.
    static int hash(Term term) {
        return 31 * shell(term).hashCode()
                + term.operands().stream().map(Flattened::shell).toList().hashCode();
    }

    private static Term shell(Term term) {
        return term.withOperands(Collections.nCopies(term.operands().size(), PLACEHOLDER));
    }

    private Object readResolve() {
        Deque<Term> built = new ArrayDeque<>();
        for (Term shell : shells.reversed()) {
            List<Term> operands = new ArrayList<>();
            while (operands.size() < shell.operands().size()) {
                operands.add(built.pop());
            }
            built.push(shell.withOperands(operands));
        }
        return built.pop();
    }
}
