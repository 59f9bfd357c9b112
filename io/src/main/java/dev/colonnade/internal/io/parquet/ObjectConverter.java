package dev.colonnade.internal.io.parquet;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.ObjectColumnBuilder;
import dev.colonnade.internal.io.parquet.StoredType.Kind;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.schema.ColumnType.Simple;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.reader.ColumnReader;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Makes columns of the values that lie on the heap: wide decimals, and lists of numbers.
record ObjectConverter(StoredType stored, MemoryBudget memory) implements Converter {
    /// About what a box and the reference to it take.
    private static final int BYTES_PER_NUMBER = 32;

    @Override
    public int rowsWithin(Values values, long bytes) {
        ColumnReader source = values.source();
        long numbersPerRow = 1L + source.getValueCount() / source.getRecordCount();
        return Math.clamp(bytes / (numbersPerRow * BYTES_PER_NUMBER), 1, values.rows());
    }

    @Override
    public Column convert(Values values) {
        boolean isList = values.source().getColumnSchema().maxRepetitionLevel() > 0;
        return ObjectColumnBuilder.generate(values.rows(), isList ? lists(values) : decimals(values), memory);
    }

    private IntFunction<@Nullable Object> decimals(Values values) {
        if (stored.physical() != PhysicalType.INT32 && stored.physical() != PhysicalType.INT64) {
            return row -> values.isNull(row) ? null : new BigDecimal(values.unscaled(row), stored.scale());
        }
        long[] integers = new long[values.rows()];
        values.integers(stored, integers);
        return row -> {
            if (values.isNull(row)) {
                return null;
            }
            return stored.kind() == Kind.UNSIGNED && integers[row] < 0
                    ? new BigDecimal(Long.toUnsignedString(integers[row]))
                    : BigDecimal.valueOf(integers[row], stored.scale());
        };
    }

    private IntFunction<@Nullable Object> lists(Values values) {
        ColumnReader source = values.source();
        int layer = source.getLayerCount() - 1;
        int[] offsets = source.getLayerOffsets(layer);
        int first = offsets[values.from()];
        var elements = new Values(source, first, offsets[values.from() + values.rows()] - first);
        IntFunction<Object> number = numbers(elements);
        return row -> {
            int record = values.from() + row;
            return source.getLayerValidity(layer).isNull(record)
                    ? null
                    : IntStream.range(offsets[record] - first, offsets[record + 1] - first)
                            .mapToObj(index -> elements.isNull(index) ? null : number.apply(index))
                            .toList();
        };
    }

    private IntFunction<Object> numbers(Values elements) {
        var type = (Simple) stored.columnType();
        var converter = new FixedConverter(stored, type.shape().type(), memory);
        long[] bits = new long[elements.rows()];
        if (bits.length > 0) {
            try (Column numbers = converter.convert(elements)) {
                Arrays.setAll(bits, numbers::bits);
            }
        }
        return index -> type.box(bits[index]);
    }
}
