package dev.colonnade.internal.kernels.loop;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.expr.Expr;
import java.util.List;
import java.util.function.UnaryOperator;

/// One pass over the rows of a batch. It reads input columns through its expressions, which are all primitive, and
/// writes to *targets*: addresses that the caller gives by position.
public sealed interface Loop {
    /// What running a loop returns if no row faulted. Otherwise it returns a row no later than the first that did.
    int NO_FAULT = -1;

    /// True for the rows in which the user's code would throw.
    Expr fault();

    /// False for the rows to skip.
    Expr keep();

    /// Every expression, in the order that a row needs them.
    List<Expr> exprs();

    Loop map(UnaryOperator<Expr> rewrite);

    /// Rows that do not depend on each other, and so can run in lanes. A fault does not stop it.
    ///
    /// @param keep true if any write is a store
    record Scan(Expr fault, Expr keep, List<Write> writes) implements Loop {
        public Scan {
            writes = List.copyOf(writes);
        }

        @Override
        public List<Expr> exprs() {
            return Lists.concat(List.of(fault, keep), Lists.map(writes, Write::value));
        }

        @Override
        public Scan map(UnaryOperator<Expr> rewrite) {
            return new Scan(
                    rewrite.apply(fault),
                    rewrite.apply(keep),
                    Lists.map(writes, write -> write.with(rewrite.apply(write.value()))));
        }
    }

    /// Rows folded, in order, into the accumulators at target 0. It stops at the first faulting row, and returns it.
    ///
    /// @param slot which accumulator the row goes to
    /// @param stateFault like `fault`, but it may read the accumulator
    /// @param next the accumulator's new fields
    record Fold(Expr fault, Expr keep, Expr slot, Expr stateFault, List<Expr> next) implements Loop {
        public Fold {
            next = List.copyOf(next);
        }

        public StateLayout layout() {
            return StateLayout.of(next);
        }

        @Override
        public List<Expr> exprs() {
            return Lists.concat(List.of(fault, keep, slot, stateFault), next);
        }

        @Override
        public Fold map(UnaryOperator<Expr> rewrite) {
            return new Fold(
                    rewrite.apply(fault),
                    rewrite.apply(keep),
                    rewrite.apply(slot),
                    rewrite.apply(stateFault),
                    Lists.map(next, rewrite));
        }
    }
}
