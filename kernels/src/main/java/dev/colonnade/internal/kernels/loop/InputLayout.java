package dev.colonnade.internal.kernels.loop;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.SequenceColumn;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Graphs;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// The facts about a task's batches that code is specialized for: which columns are sequences, have nulls, or hold
/// codes of fewer than 32 bits.
///
/// A column that once had a null is treated as nullable from then on. Otherwise `n` columns with rare nulls could
/// call for `2^n` kernels.
public final class InputLayout {
    private final BitSet used;
    private final BitSet nullable = new BitSet();
    private final BitSet sequences = new BitSet();
    private final BitSet bytes = new BitSet();
    private final BitSet shorts = new BitSet();

    public InputLayout(List<Expr> exprs) {
        used = Graphs.columns(exprs);
    }

    /// The columns that are read, in a set that the caller must not change.
    public BitSet used() {
        return used;
    }

    /// Takes in a batch's columns, and returns whether that changed the layout.
    public boolean update(List<Column> columns) {
        boolean changed = false;
        for (int index = used.nextSetBit(0); index >= 0; index = used.nextSetBit(index + 1)) {
            Column column = columns.get(index);
            if (column.mayHaveNulls() && !nullable.get(index)) {
                nullable.set(index);
                changed = true;
            }
            changed |= note(sequences, index, column instanceof SequenceColumn);
            changed |= note(bytes, index, column.type() == DataType.BYTE);
            changed |= note(shorts, index, column.type() == DataType.SHORT);
        }
        return changed;
    }

    /// Returns whether it is news.
    private static boolean note(BitSet columns, int index, boolean isOne) {
        boolean wasOne = columns.get(index);
        columns.set(index, isOne);
        return wasOne != isOne;
    }

    /// A substitution that applies the facts, and merges what they make equal.
    public UnaryOperator<Expr> specialization() {
        return Graphs.merged(node -> switch (node.op()) {
            case VALID -> nullable.get(node.index()) ? null : Exprs.TRUE;
            case COLUMN -> asStored(node);
            default -> null;
        });
    }

    private @Nullable Expr asStored(Expr column) {
        int index = column.index();
        if (column.storage() == DataType.INT && (bytes.get(index) || shorts.get(index))) {
            return Exprs.column(index, bytes.get(index) ? DataType.BYTE : DataType.SHORT);
        }
        return sequences.get(index) ? Exprs.sequence(index) : null;
    }
}
