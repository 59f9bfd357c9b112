package dev.colonnade.internal.io.parquet;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.io.Decimals;
import dev.colonnade.internal.io.Narrowing;
import dev.colonnade.internal.io.StagedBits;
import dev.colonnade.internal.io.parquet.StoredType.Kind;
import dev.colonnade.internal.memory.Buffer;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Scope;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.reader.ColumnReader;
import java.lang.foreign.MemorySegment;
import java.util.function.IntToLongFunction;
import java.util.function.LongConsumer;

/// Makes columns of booleans, numbers and times: by a bulk copy where the layouts agree, and otherwise by a
/// conversion that changes no value.
final class FixedConverter implements Converter {
    private final StoredType stored;
    private final DataType type;
    private final MemoryBudget memory;
    private final StagedBits staged = new StagedBits();

    FixedConverter(StoredType stored, DataType type, MemoryBudget memory) {
        this.stored = stored;
        this.type = type;
        this.memory = memory;
    }

    /// A column with the nulls of `values`, whose own values `write` puts at the address that it is given.
    static FixedColumn column(DataType type, Values values, MemoryBudget memory, LongConsumer write) {
        try (var scope = new Scope()) {
            Buffer buffer = scope.add(memory.allocate(type.bytes(values.rows())));
            write.accept(buffer.address());
            return scope.handOver(FixedColumn.of(type, values.rows(), buffer, values.validity(memory)));
        }
    }

    @Override
    public int rowsWithin(Values values, long bytes) {
        return Math.clamp(bytes / Math.max(1, type.width()), 1, values.rows());
    }

    @Override
    public Column convert(Values values) {
        return column(type, values, memory, target -> write(values, target));
    }

    private void write(Values values, long target) {
        if (stored.kind() == Kind.NULL) {
            OffHeap.fill(target, type.bytes(values.rows()), (byte) 0);
            return;
        }
        ColumnReader source = values.source();
        switch (stored.physical()) {
            case BOOLEAN -> writeBooleans(values, target);
            case DOUBLE -> copy(MemorySegment.ofArray(source.getDoubles()), values, target);
            case FLOAT -> writeFloats(values, target);
            case INT32, INT64 -> writeIntegers(values, target);
            case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> writeEach(values, target, binaryBits(values));
        }
    }

    private void copy(MemorySegment array, Values values, long target) {
        MemorySegment.copy(array, type.bytes(values.from()), OffHeap.MEMORY, target, type.bytes(values.rows()));
    }

    private static void writeBooleans(Values values, long target) {
        boolean[] booleans = values.source().getBooleans();
        for (int first = 0; first < values.rows(); first += Long.SIZE) {
            long word = 0;
            for (int row = first; row < Math.min(values.rows(), first + Long.SIZE); row++) {
                word |= (booleans[values.from() + row] ? 1L : 0L) << (row - first);
            }
            OffHeap.putLong(target + first / Byte.SIZE, word);
        }
    }

    private void writeFloats(Values values, long target) {
        float[] floats = values.source().getFloats();
        if (type == DataType.FLOAT) {
            copy(MemorySegment.ofArray(floats), values, target);
            return;
        }
        long[] bits = staged.reserve(values.rows());
        for (int row = 0; row < values.rows(); row++) {
            bits[row] = Double.doubleToRawLongBits(floats[values.from() + row]);
        }
        staged.store(values.rows(), type, target, 0);
    }

    private void writeIntegers(Values values, long target) {
        boolean wide = stored.physical() == PhysicalType.INT64;
        if (isStoredAsIs(wide)) {
            ColumnReader source = values.source();
            copy(
                    wide ? MemorySegment.ofArray(source.getLongs()) : MemorySegment.ofArray(source.getInts()),
                    values,
                    target);
            return;
        }
        long[] integers = staged.reserve(values.rows());
        if (wide && stored.kind() == Kind.DECIMAL && type == DataType.DOUBLE) {
            // Money is common enough to be worth one copy less.
            Decimals.toDoubleBits(values.source().getLongs(), values.from(), values.rows(), stored.scale(), integers);
        } else {
            values.integers(stored, integers);
            Integers.convert(integers, values.rows(), stored, type);
        }
        staged.store(values.rows(), type, target, 0);
    }

    private boolean isStoredAsIs(boolean wide) {
        return switch (type) {
            case INT -> !wide && stored.kind() != Kind.UNSIGNED;
            case LONG -> wide && stored.kind() != Kind.UNSIGNED;
            case DATE -> true;
            case TIMESTAMP -> stored.scale() == StoredType.MICROS;
            case TIMESTAMP_NANOS -> stored.scale() == StoredType.NANOS;
            default -> false;
        };
    }

    private void writeEach(Values values, long target, IntToLongFunction bitsOfRow) {
        long[] bits = staged.reserve(values.rows());
        for (int row = 0; row < values.rows(); row++) {
            bits[row] = values.isNull(row) ? 0 : bitsOfRow.applyAsLong(row);
        }
        staged.store(values.rows(), type, target, 0);
    }

    private IntToLongFunction binaryBits(Values values) {
        byte[] bytes = values.bytes();
        return switch (stored.kind()) {
            case TEXT -> row -> Narrowing.toChar(bytes, values.start(row), values.end(row));
            case TIMESTAMP -> row -> Timestamps.ofInt96(bytes, values.start(row), type);
            case FLOAT -> row -> float16Bits(bytes, values.start(row));
            default -> row -> Decimals.bits(bytes, values.start(row), values.end(row), stored.scale(), type);
        };
    }

    private long float16Bits(byte[] bytes, int at) {
        float value = Float.float16ToFloat((short) (bytes[at + 1] << 8 | (bytes[at] & 0xFF)));
        return type == DataType.FLOAT ? Float.floatToRawIntBits(value) : Double.doubleToRawLongBits(value);
    }
}
