package dev.colonnade.internal.arrow;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.ColumnBuilder;
import dev.colonnade.internal.column.Constants;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.Gather;
import dev.colonnade.internal.column.StringInterner;
import dev.colonnade.internal.memory.Bitmaps;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.FieldVector;

/// The values that an Arrow array's codes stand for. Unlike our entries, they may repeat, be null, and be of any type.
public final class ArrowDictionary implements Resource {
    /// For strings a [DictionaryColumn], so that all rows share its entries. It has a row even if there is no value.

    private final Column values;

    private final int size;
    private final boolean keepsCodes;
    private final MemoryBudget memory;

    /// @param parts borrowed: the first values, and those that were added later
    public ArrowDictionary(DataType type, List<Column> parts, MemoryBudget memory) {
        this.memory = memory;

        try (var builder = ColumnBuilder.of(type, 0, memory);
                Column absent = Constants.column(type, null, 1, memory)) {
            parts.forEach(part -> builder.append(part, 0, part.length()));
            size = builder.length();
            builder.append(absent, 0, size == 0 ? 1 : 0);
            try (Column all = builder.build()) {
                values = type == DataType.STRING ? StringInterner.toDictionary(all, memory) : all.share();
            }
        }
        keepsCodes = values instanceof DictionaryColumn strings
                && IntStream.range(0, size).allMatch(code -> strings.code(code) == code && !strings.isNull(code));
    }

    /// A copy of a vector of values.
    static ArrowDictionary of(FieldVector vector, MemoryBudget memory) {
        try (Column values = new ArrayReader(ArrayData.of(vector, null), null, memory).readAll()) {
            return new ArrowDictionary(values.type(), List.of(values), memory);
        }
    }

    /// @param codes borrowed: the rows of `source` that start at `from`
    Column decode(Column codes, ArrayData source, int from) {
        int[] rows = new int[codes.length()];
        boolean allInRange = true;
        for (int row = 0; row < rows.length; row++) {
            long code = codes.bits(row);
            boolean inRange = code >= 0 && code < size;
            if (!inRange && !codes.isNull(row)) {
                throw source.invalid("has the code " + code + " at row " + (from + row) + ", in a dictionary of " + size
                        + " entries");
            }
            allInRange &= inRange;
            rows[row] = codes.isNull(row) ? 0 : (int) code;
        }
        if (keepsCodes && allInRange && codes.type() == DataType.INT) {
            return new DictionaryColumn(
                    (FixedColumn) codes.share(),
                    ((DictionaryColumn) values).entries().share());
        }
        try (Column decoded = Gather.rows(values, rows, rows.length, memory);
                FixedColumn present = ArrowVectors.presence(codes, memory)) {
            for (int row = 0; decoded.mayHaveNulls() && row < rows.length; row++) {
                Bitmaps.set(present.values(), row, !codes.isNull(row) && !decoded.isNull(row));
            }
            boolean hasNulls = Bitmaps.count(present.values(), rows.length) < rows.length;
            return hasNulls ? decoded.withValidity(present) : decoded.withoutValidity();
        }
    }

    @Override
    public void close() {
        values.close();
    }
}
