package dev.colonnade.internal.action;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.HashChains;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.expr.Bits;
import dev.colonnade.internal.kernels.partition.KeyHash;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.shape.Decoder;
import dev.colonnade.internal.shape.HeapRows;
import dev.colonnade.internal.shape.RecordType;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The words that stand for elements in a [DistinctCounter]. An element has the same as an object and in columns.
///
/// `hashCode` has too few bits, and collides too readily on longs, strings and records.
final class WideHashes {
    private static final long OF_NULL = Long.MIN_VALUE;

    private final Decoder decoder = new Decoder();

    static long of(@Nullable Object element) {
        return DistinctCounter.scramble(unscrambled(element));
    }

    private static long unscrambled(@Nullable Object element) {
        long hash = 0;
        switch (element) {
            case Long number -> hash = number;
            case Integer number -> hash = number;
            case Double number -> hash = Double.doubleToLongBits(number);
            case String text -> {
                for (int at = 0; at < text.length(); at++) {
                    hash = HashChains.mix(hash + 1, text.charAt(at));
                }
            }
            case Record record
            when RecordType.of(record.getClass()).hasImplicitEquality() -> {
                RecordType type = RecordType.of(record.getClass());
                for (int index = 0; index < type.components().size(); index++) {
                    hash = HashChains.mix(hash, of(type.get(record, index)));
                }
            }
            case List<?> list -> {
                for (Object item : list) {
                    hash = HashChains.mix(hash, of(item));
                }
            }
            case null -> hash = OF_NULL;
            default -> hash = element.getClass().isArray() ? element.hashCode() : KeyHash.of(element);
        }
        return hash;
    }

    /// One for each row.
    long[] ofRows(Rows rows) {
        long[] words = new long[rows.count()];
        if (rows.shape() instanceof Shape.Struct struct && isByFields(struct)) {
            mixFields(struct, rows.batch(), words);
        } else if (!(rows.shape() instanceof Shape.Scalar scalar
                && readScalars(scalar, rows.batch().column(0), words))) {
            HeapRows elements = decoder.defer(rows);
            Arrays.setAll(words, row -> unscrambled(elements.get(row)));
        }
        for (int row = 0; row < words.length; row++) {
            words[row] = DistinctCounter.scramble(words[row]);
        }
        return words;
    }

    private static boolean isByFields(Shape.Struct struct) {
        return !struct.nullable()
                && struct.javaClass().isRecord()
                && RecordType.of(struct.javaClass()).hasImplicitEquality();
    }

    private void mixFields(Shape.Struct struct, Batch batch, long[] words) {
        int first = 0;
        for (Shape field : struct.fields()) {
            int end = first + field.columnTypes().size();
            long[] ofField = ofRows(
                    new Rows(field, new Batch(batch.rows(), batch.columns().subList(first, end))));
            for (int row = 0; row < words.length; row++) {
                words[row] = HashChains.mix(words[row], ofField[row]);
            }
            first = end;
        }
    }

    /// Returns false if they have to be made as objects.
    private static boolean readScalars(Shape.Scalar shape, Column column, long[] words) {
        if (column instanceof StringColumn strings && strings.isAscii()) {
            Arrays.setAll(words, row -> ofAscii(strings.address(row), strings.byteLength(row)));
        } else if (shape.javaClass() == Long.class || shape.javaClass() == Integer.class) {
            for (int row = 0; row < words.length; row++) {
                words[row] = column.bits(row);
            }
        } else if (shape.javaClass() == Double.class) {
            for (int row = 0; row < words.length; row++) {
                words[row] = Double.doubleToLongBits(Bits.toDouble(column.bits(row)));
            }
        } else {
            return false;
        }
        for (int row = 0; shape.nullable() && column.mayHaveNulls() && row < words.length; row++) {
            words[row] = column.isNull(row) ? OF_NULL : words[row];
        }
        return true;
    }

    private static long ofAscii(long address, int length) {
        long hash = 0;
        for (int at = 0; at < length; at++) {
            hash = HashChains.mix(hash + 1, OffHeap.getByte(address + at));
        }
        return hash;
    }
}
