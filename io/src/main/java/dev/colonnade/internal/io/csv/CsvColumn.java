package dev.colonnade.internal.io.csv;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.io.ColumnRequest;
import dev.colonnade.internal.schema.ColumnType;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// The field of one file that makes a column, and how the file writes its values.
///
/// @param field its position, or [#ABSENT]
/// @param decimal the type, if it is a decimal one
record CsvColumn(
        ColumnRequest request,
        int field,
        ColumnType.@Nullable Decimal decimal,
        DecimalMark mark,
        DayOrder order,
        Nulls nulls,
        Origin origin)
        implements Serializable {
    /// The file lacks the column, which is null there.
    static final int ABSENT = -1;

    /// Where the type comes from.
    sealed interface Origin extends Serializable {}

    enum Certain implements Origin {
        COMPONENT,
        OPTION,
        EVERY_VALUE
    }

    /// @param table see [TypeTooNarrowException#table]
    /// @param harmless the traits that a value may have
    record Sample(long table, int harmless) implements Origin {}

    /// Whether a value can fail to be of the type.
    boolean isDeclared() {
        return field != ABSENT && (origin == Certain.COMPONENT || origin == Certain.OPTION);
    }

    CommonSpellings commonSpellings() {
        DataType type = nulls.haveDigits() ? DataType.STRING : request.type();
        return new CommonSpellings(field, type, decimal, mark, origin instanceof Certain);
    }
}
