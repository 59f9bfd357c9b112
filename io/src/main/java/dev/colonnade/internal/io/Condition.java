package dev.colonnade.internal.io;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// Something that is true of every row that a query keeps. A scan may skip rows for which it is not, and need not.
public sealed interface Condition extends Serializable {
    /// The column's name, exactly as the table has it.
    String column();

    /// The value is not null, and lies between the bounds, in an order where NaN is greatest and the two zeros are
    /// equal.
    ///
    /// @param low as [ColumnType#toJava] gives the column's values, or null for no bound. Both bounds are included.
    record Between(
            String column, @Nullable Object low, @Nullable Object high) implements Condition {}

    record IsNull(String column) implements Condition {}
}
