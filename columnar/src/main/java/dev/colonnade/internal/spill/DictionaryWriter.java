package dev.colonnade.internal.spill;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.column.StringInterner;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import java.util.ArrayList;
import java.util.List;

/// Dictionary strings. Each segment gets a dictionary of its own, of just the entries that it uses, so that it can be
/// read alone and a long string that many rows share is not multiplied.
///
/// The layout is the rows' codes, the number of entries, and the entries as [TextWriter] lays them out.
final class DictionaryWriter implements ColumnWriter {
    private final DictionaryColumn column;

    /// For each entry of the column, one more than its code in the current segment, or 0 if it has none.
    private final int[] numbers;

    /// For each code in the current segment, its entry of the column.
    private final int[] used;

    DictionaryWriter(DictionaryColumn column) {
        this.column = column;
        numbers = new int[column.entries().length()];
        used = new int[Math.min(numbers.length, column.length())];
    }

    @Override
    public void write(int from, int to, SegmentOutput output) {
        int count = 0;
        for (int row = from; row < to; row++) {
            int entry = column.code(row);
            if (numbers[entry] == 0) {
                used[count++] = entry;
                numbers[entry] = count;
            }
            output.putInt(numbers[entry] - 1);
        }
        writeEntries(count, output);
        for (int code = 0; code < count; code++) {
            numbers[used[code]] = 0;
        }
    }

    private void writeEntries(int count, SegmentOutput output) {
        StringColumn entries = column.entries();
        output.putInt(count);
        int offset = 0;
        output.putInt(offset);
        for (int code = 0; code < count; code++) {
            offset += entries.byteLength(used[code]);
            output.putInt(offset);
        }
        for (int code = 0; code < count; code++) {
            output.put(entries.address(used[code]), entries.byteLength(used[code]));
        }
    }

    @Override
    public ColumnReader reader() {
        return DictionaryWriter::read;
    }

    private static Column read(List<Segment> segments, int rows, MemoryBudget memory) {
        try (var codes = FixedColumn.allocate(DataType.INT, rows, memory);
                StringColumn entries = TextWriter.join(takeCodes(segments, codes.values()), memory)) {
            return switch (segments.size()) {
                case 0 -> entries.share();
                case 1 -> new DictionaryColumn(codes.share(), entries.share());
                default -> withoutRepeats(codes, entries, memory);
            };
        }
    }

    /// Copies the codes to `target`, shifted to count through all the segments' entries, and returns those.
    private static List<TextWriter.Piece> takeCodes(List<Segment> segments, long target) {
        List<TextWriter.Piece> pieces = new ArrayList<>(segments.size());
        int row = 0;
        int entries = 0;
        for (Segment segment : segments) {
            StringColumn.copyOffsets(segment.take(4L * segment.rows()), target + 4L * row, segment.rows(), entries);
            pieces.add(TextWriter.Piece.take(segment, segment.takeInt()));
            row += segment.rows();
            entries += pieces.getLast().count();
        }
        return pieces;
    }

    /// No two entries of a dictionary may be equal.
    private static Column withoutRepeats(FixedColumn codes, StringColumn entries, MemoryBudget memory) {
        try (var interner = new StringInterner(memory);
                FixedColumn distinct = interner.encode(entries)) {
            for (int row = 0; row < codes.length(); row++) {
                long code = codes.values() + 4L * row;
                OffHeap.putInt(code, OffHeap.getInt(distinct.values() + 4L * OffHeap.getInt(code)));
            }
            return interner.decode(codes);
        }
    }
}
