package dev.colonnade;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.shape.Tuple;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One row of a table. A value is null, a box, a `BigDecimal`, `String`, `LocalDate`, `LocalDateTime`, `Instant` or a
/// list of numbers.
public final class Row {
    private final List<String> columns;
    private final List<@Nullable Object> values;

    Row(List<String> columns, List<Field> fields, Tuple stored) {
        @Nullable Object[] converted = new Object[stored.size()];
        for (int column = 0; column < converted.length; column++) {
            Object value = stored.get(column);
            converted[column] = value == null ? null : fields.get(column).type().toJava(value);
        }
        this.columns = columns;
        this.values = new Tuple(converted).values();
    }

    /// The values, in the order of the table's columns.
    public List<@Nullable Object> values() {
        return values;
    }

    /// The value of a column, counting from 0.
    public @Nullable Object get(int column) {
        return values.get(column);
    }

    /// The value of the first column with exactly this name.
    public @Nullable Object get(String column) {
        if (!columns.contains(column)) {
            throw new IllegalArgumentException(
                    "The row has no column " + ColumnNames.quote(column) + "." + new ColumnNames(columns).hint(column));
        }
        return get(columns.indexOf(column));
    }

    /// The value of a text column.
    public @Nullable String getString(String column) {
        return (String) get(column);
    }

    /// The value of a column of whole numbers, which must not be null.
    public long getLong(String column) {
        Number number = number(column);
        return number instanceof Long whole ? whole : new BigDecimal(number.toString()).longValueExact();
    }

    /// The value of a column of numbers, which must not be null.
    public double getDouble(String column) {
        return number(column).doubleValue();
    }

    private Number number(String column) {
        return (Number)
                requireNonNull(get(column), () -> "The column " + ColumnNames.quote(column) + " is null in this row");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Row that && values.equals(that.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return values.toString();
    }
}
