package dev.colonnade;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.action.CollectColumns;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.shape.Tuple;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One row of a table. A value is null, a box, a `BigDecimal`, `String`, `LocalDate`, `LocalDateTime`, `Instant` or a
/// list of numbers.
///
/// Rows that were collected together share their storage, so keep the values rather than a few rows out of many.
public final class Row {
    private final Storage storage;
    private final int index;

    private record Storage(List<String> names, List<Field> fields, List<List<@Nullable Object>> columns) {}

    private Row(Storage storage, int index) {
        this.storage = storage;
        this.index = index;
    }

    static List<Row> allOf(List<Field> fields, List<CollectColumns.Page> pages) {
        List<String> names = fields.stream().map(Field::name).toList();
        List<Row> rows = new ArrayList<>(Math.toIntExact(
                pages.stream().mapToLong(CollectColumns.Page::rows).sum()));
        for (CollectColumns.Page page : pages) {
            var storage = new Storage(names, fields, page.columns());
            // Copying many at once into a long list spares the collector's barrier for each.
            Row[] some = new Row[page.rows()];
            for (int index = 0; index < some.length; index++) {
                some[index] = new Row(storage, index);
            }
            rows.addAll(Arrays.asList(some));
        }
        return Collections.unmodifiableList(rows);
    }

    /// The values, in the order of the table's columns.
    public List<@Nullable Object> values() {
        @Nullable Object[] values = new Object[storage.columns().size()];
        for (int column = 0; column < values.length; column++) {
            values[column] = get(column);
        }
        return new Tuple(values).values();
    }

    /// The value of a column, counting from 0.
    public @Nullable Object get(int column) {
        Object stored = storage.columns().get(column).get(index);
        return stored == null ? null : storage.fields().get(column).type().toJava(stored);
    }

    /// The value of the first column with exactly this name.
    public @Nullable Object get(String column) {
        List<String> columns = storage.names();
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
        return other instanceof Row that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return values().toString();
    }
}
