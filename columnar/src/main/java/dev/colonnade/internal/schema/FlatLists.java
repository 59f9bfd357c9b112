package dev.colonnade.internal.schema;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.FixedColumnBuilder;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A column of lists of numbers as files store it: all the numbers end to end, and where each list starts.
@SuppressWarnings("ArrayRecordComponent")
public record FlatLists(int[] offsets, FixedColumn elements) implements Resource {
    public static FlatLists of(Column lists, ColumnType.Simple element, MemoryBudget memory) {
        int[] offsets = new int[lists.length() + 1];
        try (var elements = new FixedColumnBuilder(element.shape().type(), lists.length(), memory)) {
            for (int row = 0; row < lists.length(); row++) {
                if (!lists.isNull(row)) {
                    for (Object number : (List<?>) requireNonNull(lists.object(row))) {
                        append(number, elements);
                    }
                }
                offsets[row + 1] = elements.length();
            }
            return new FlatLists(offsets, elements.build());
        }
    }

    private static void append(@Nullable Object number, FixedColumnBuilder elements) {
        switch (number) {
            case null -> elements.appendNull();
            case Float value -> elements.appendBits(Float.floatToRawIntBits(value));
            case Double value -> elements.appendBits(Double.doubleToRawLongBits(value));
            default -> elements.appendBits(((Number) number).longValue());
        }
    }

    @Override
    public void close() {
        elements.close();
    }
}
