package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import org.jspecify.annotations.Nullable;

/// Columns with one value in every row.
public final class Constants {
    private Constants() {}

    /// @param value a `String`, a `Long` with the bits of a fixed type, or null
    public static Column column(DataType type, @Nullable Object value, int rows, MemoryBudget memory) {
        if (type == DataType.OBJECT) {
            return ObjectColumnBuilder.generate(rows, _ -> value, memory);
        }
        try (Column values = type == DataType.STRING
                ? text(value == null ? "" : (String) value, rows, memory)
                : fixed(type, value == null ? 0 : (Long) value, rows, memory)) {
            if (value != null) {
                return values.share();
            }
            try (FixedColumn absent = fixed(DataType.BOOLEAN, 0, rows, memory)) {
                return values.withValidity(absent);
            }
        }
    }

    private static FixedColumn fixed(DataType type, long bits, int rows, MemoryBudget memory) {
        var column = FixedColumn.allocate(type, rows, memory);
        OffHeap.fill(column.values(), column.bytes(), (byte) 0);
        for (int row = 0; bits != 0 && row < rows; row++) {
            type.write(column.values(), row, bits);
        }
        return column;
    }

    private static Column text(String value, int rows, MemoryBudget memory) {
        try (var entry = new StringColumnBuilder(1, memory);
                FixedColumn codes = fixed(DataType.INT, 0, rows, memory)) {
            entry.append(value);
            StringColumn entries = entry.build();
            return new DictionaryColumn(codes.share(), entries);
        }
    }
}
