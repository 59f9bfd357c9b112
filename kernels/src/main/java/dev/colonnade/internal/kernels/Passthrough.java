package dev.colonnade.internal.kernels;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.SequenceColumn;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A program that computes nothing: each column of its result is one of the input's. Most operators are followed by
/// one.
record Passthrough(List<Value.Leaf> leaves) {
    /// Null if the program is not one.
    static @Nullable Passthrough of(Program program) {
        if (!program.keep().isTrue() || !program.guards().isEmpty()) {
            return null;
        }
        List<Value.Leaf> leaves = program.result().leaves();
        for (Value.Leaf leaf : leaves) {
            if (leaf.expr().op() != Op.COLUMN || !(leaf.present().isTrue() || hasOwnValidity(leaf))) {
                return null;
            }
        }
        return new Passthrough(leaves);
    }

    private static boolean hasOwnValidity(Value.Leaf leaf) {
        Expr present = leaf.present();
        return present.op() == Op.VALID && present.index() == leaf.expr().index();
    }

    /// A view of the results, or null if a column is not stored as its result has to be.
    @Nullable
    Batch apply(Batch input) {
        for (Value.Leaf leaf : leaves) {
            Column column = input.column(leaf.expr().index());
            if (column instanceof SequenceColumn || column.type() != leaf.type()) {
                return null;
            }
        }
        return Batch.generate(input.rows(), leaves.size(), index -> {
            Value.Leaf leaf = leaves.get(index);
            Column column = input.column(leaf.expr().index());
            return leaf.present().isTrue() ? column.withoutValidity() : column.share();
        });
    }
}
