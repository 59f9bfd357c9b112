package dev.colonnade.internal.spill;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.memory.Bitmaps;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import java.util.List;

/// Fixed-width values as they lie in memory. Bits are shifted so that each segment starts a word.
record FixedWriter(DataType type, long values) implements ColumnWriter {
    @Override
    public void write(int from, int to, SegmentOutput output) {
        if (type == DataType.BOOLEAN) {
            for (int first = from; first < to; first += Long.SIZE) {
                output.putLong(Bitmaps.bits(values, first, Math.min(Long.SIZE, to - first)));
            }
        } else {
            output.put(values + type.bytes(from), type.bytes(to - from));
        }
    }

    @Override
    public ColumnReader reader() {
        return this::read;
    }

    private Column read(List<Segment> segments, int rows, MemoryBudget memory) {
        var column = FixedColumn.allocate(type, rows, memory);
        int row = 0;
        for (Segment segment : segments) {
            long bytes = type.bytes(segment.rows());
            if (type == DataType.BOOLEAN) {
                Bitmaps.copy(segment.take(bytes), 0, column.values(), row, segment.rows());
            } else {
                OffHeap.copy(segment.take(bytes), column.values() + type.bytes(row), bytes);
            }
            row += segment.rows();
        }
        return column;
    }
}
