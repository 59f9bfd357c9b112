package dev.colonnade.internal.kernels.group;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.List;

/// Gives each distinct key a slot. A key is a list of integers here: see [Fields#ofKey].
sealed interface GroupIndex permits DenseIndex, HashIndex {
    /// The slot of a row with this key, in a batch that has `columns` columns before any that the index adds.
    Expr slot(List<Expr> key, int columns);

    /// How many columns [#keyColumn] gives.
    int keyColumns();

    /// One of the `LONG` columns that tell the keys of the first `count` of `slots`.
    Column keyColumn(int column, int[] slots, int count, MemoryBudget memory);

    /// Forgets the keys. The index can then be used again.
    void clear();
}
