package dev.colonnade.internal.spill;

import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import java.util.ArrayList;
import java.util.List;

/// Plain strings: their offsets as they lie in memory, one more than there are strings, and then their text.
record TextWriter(StringColumn column) implements ColumnWriter {
    @Override
    public void write(int from, int to, SegmentOutput output) {
        output.put(column.offsets() + 4L * from, 4L * (to - from + 1));
        output.put(column.address(from), column.offset(to) - column.offset(from));
    }

    @Override
    public ColumnReader reader() {
        return (segments, _, memory) -> {
            List<Piece> pieces = new ArrayList<>(segments.size());
            for (Segment segment : segments) {
                pieces.add(Piece.take(segment, segment.rows()));
            }
            return join(pieces, memory);
        };
    }

    /// Some strings in a segment.
    record Piece(int count, long offsets, long text, int textBytes) {
        static Piece take(Segment segment, int count) {
            long offsets = segment.take(4L * (count + 1));
            int textBytes = OffHeap.getInt(offsets + 4L * count) - OffHeap.getInt(offsets);
            return new Piece(count, offsets, segment.take(textBytes), textBytes);
        }
    }

    static StringColumn join(List<Piece> pieces, MemoryBudget memory) {
        int count = 0;
        long textBytes = 0;
        for (Piece piece : pieces) {
            count += piece.count();
            textBytes += piece.textBytes();
        }
        var column = StringColumn.allocate(count, textBytes, memory);
        int row = 0;
        for (Piece piece : pieces) {
            int shift = column.offset(row) - OffHeap.getInt(piece.offsets());
            StringColumn.copyOffsets(piece.offsets() + 4, column.offsets() + 4L * (row + 1), piece.count(), shift);
            OffHeap.copy(piece.text(), column.address(row), piece.textBytes());
            row += piece.count();
        }
        return column;
    }
}
