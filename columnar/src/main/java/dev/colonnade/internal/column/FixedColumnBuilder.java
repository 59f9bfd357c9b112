package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.Bitmaps;
import dev.colonnade.internal.memory.Buffer;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;

/// Builds a [FixedColumn].
public final class FixedColumnBuilder extends ColumnBuilder {
    private final DataType type;
    private final GrowingBuffer values;
    private final ValidityBuilder validity;
    private int length;

    public FixedColumnBuilder(DataType type, int expectedRows, MemoryBudget memory) {
        this.type = type;
        this.values = new GrowingBuffer(type.bytes(expectedRows), memory);
        this.validity = new ValidityBuilder(memory);
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    long bytes() {
        return type.bytes(length);
    }

    /// Appends a value in the form that [DataType] describes.
    public void appendBits(long bits) {
        type.write(values.reserve(type.bytes(length + 1)), length++, bits);
    }

    public void appendNull() {
        validity.setNull(length);
        appendBits(0);
    }

    /// Appends `rows` rows for the caller to write, and returns the address of the column's first row.
    public long extend(int rows) {
        long address = values.reserve(type.bytes(length + rows));
        length += rows;
        return address;
    }

    public void setNull(int row) {
        validity.setNull(row);
    }

    /// Makes the first rows null where those of `source` are.
    public void copyNulls(Column source) {
        validity.copy(source, 0, source.length(), 0);
    }

    @Override
    public void append(Column source, int from, int to) {
        int target = length;
        validity.copy(source, from, to, target);
        long address = extend(to - from);
        if (!(source instanceof FixedColumn fixed)) {
            for (int row = from; row < to; row++) {
                type.write(address, target++, source.bits(row));
            }
        } else if (type == DataType.BOOLEAN) {
            Bitmaps.copy(fixed.values(), from, address, target, to - from);
        } else {
            OffHeap.copy(fixed.values() + type.bytes(from), address + type.bytes(target), type.bytes(to - from));
        }
    }

    /// Appends rows that are null where some of `source` are, and returns the address of the first for the caller
    /// to write.
    long extendLike(Column source, int from, int to) {
        long skipped = type.bytes(length);
        validity.copy(source, from, to, length);
        return extend(to - from) + skipped;
    }

    @Override
    public FixedColumn build() {
        values.reserve(0);
        Buffer bitmap = validity.build(length);
        FixedColumn column = FixedColumn.of(type, length, values.take(), bitmap);
        length = 0;
        return column;
    }

    @Override
    public void close() {
        values.close();
        validity.close();
        length = 0;
    }
}
