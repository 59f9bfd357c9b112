package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.table.term.Typed;
import dev.colonnade.internal.table.term.Types;
import java.io.Serializable;
import java.util.List;

/// A column of the input that a state reads.
///
/// @param isSortable whether it is read in the form that [Forms#sortable] gives
record Argument(int column, Field field, boolean isSortable) implements Serializable {
    /// The values of the arguments in one row.
    interface Row {
        Typed get(Argument argument);
    }

    ColumnType type() {
        return field.type();
    }

    /// The same column in a form that can be sorted.
    Argument sortable() {
        return new Argument(column, field, Types.computedAs(type()).isHeap());
    }

    Value read(List<Typed> input) {
        return isSortable
                ? Forms.sortable(input.get(column))
                : input.get(column).stored();
    }
}
