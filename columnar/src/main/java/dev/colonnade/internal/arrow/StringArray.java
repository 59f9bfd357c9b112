package dev.colonnade.internal.arrow;

import dev.colonnade.internal.arrow.ArrayData.Span;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.column.StringColumnBuilder;
import dev.colonnade.internal.column.Utf8;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;

/// Reads Arrow's three layouts of text for an [ArrayReader]: 32-bit offsets, 64-bit offsets, and views.
record StringArray(ArrayData data, MemoryBudget memory) {
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    /// A view is a length, and then either the text itself, or its first bytes, a buffer's index and an offset there.
    private static final int VIEW_BYTES = 16;

    private static final int LONGEST_INLINE = 12;

    private boolean isViews() {
        return data.field().getType() instanceof ArrowType.Utf8View;
    }

    private DataType offsetType() {
        return data.field().getType() instanceof ArrowType.LargeUtf8 ? DataType.LONG : DataType.INT;
    }

    /// What the array claims that some rows take, unchecked.
    long bytes(int from, int rows) {
        if (!isViews()) {
            return data.offset(offsetType(), from + rows) - data.offset(offsetType(), from);
        }
        return IntStream.range(from, from + rows)
                .mapToLong(row -> data.isNull(row) ? 0 : OffHeap.getInt(view(row)))
                .sum();
    }

    Column read(int from, int rows) {
        // An empty array need not have even a first offset.
        if (rows == 0) {
            return StringColumn.allocate(0, 0, memory);
        }
        try (StringColumn strings = isViews() ? ofViews(from, rows) : ofOffsets(from, rows)) {
            checkText(strings, from);
            return strings.share();
        }
    }

    private StringColumn ofOffsets(int from, int rows) {
        DataType type = offsetType();
        Span offsets = data.buffers().get(0);
        Span text = data.buffers().get(1);
        data.checkOffsets(type, from, rows, text.bytes());
        long first = data.offset(type, from);
        long bytes = bytes(from, rows);
        long firstOffset = offsets.address() + type.bytes(from);
        if (type == DataType.INT
                && data.canLend(offsets, firstOffset, type.bytes(rows + 1))
                && data.canLend(text, text.address() + first, bytes)) {
            return StringColumn.over(rows, firstOffset, text.address(), data.lend());
        }
        var strings = StringColumn.allocate(rows, bytes, memory);
        for (int row = 1; row <= rows; row++) {
            DataType.INT.write(strings.offsets(), row, type.read(firstOffset, row) - first);
        }
        OffHeap.copy(text.address() + first, strings.data(), bytes);
        return strings;
    }

    private StringColumn ofViews(int from, int rows) {
        try (var strings = new StringColumnBuilder(rows, memory)) {
            for (int row = from; row < from + rows; row++) {
                int length = data.isNull(row) ? 0 : OffHeap.getInt(view(row));
                boolean isInline = length >= 0 && length <= LONGEST_INLINE;
                strings.append(isInline ? view(row) + Integer.BYTES : outOfLine(row, length), length);
            }
            return strings.build();
        }
    }

    private long view(int row) {
        return data.address(0, VIEW_BYTES * (row + 1L)) + (long) VIEW_BYTES * row;
    }

    private long outOfLine(int row, int length) {
        int buffer = OffHeap.getInt(view(row) + 2 * Integer.BYTES);
        int offset = OffHeap.getInt(view(row) + 3 * Integer.BYTES);
        if (length < 0 || offset < 0 || buffer < 0 || buffer >= data.buffers().size() - 1) {
            throw data.invalid("has a view at row " + row + " that points outside its buffers");
        }
        return data.address(buffer + 1, (long) offset + length) + offset;
    }

    /// Rows are checked one by one only if their text is not plainly valid as a whole.
    private void checkText(StringColumn strings, int from) {
        long text = strings.address(0);
        int bytes = strings.offset(strings.length()) - strings.offset(0);
        if (isAscii(text, bytes) || (isUtf8(text, bytes) && isCutBetweenCharacters(strings))) {
            return;
        }
        for (int row = 0; row < strings.length(); row++) {
            if (!data.isNull(from + row) && !isUtf8(strings.address(row), strings.byteLength(row))) {
                throw data.invalid("is not valid UTF-8 at row " + (from + row));
            }
        }
    }

    /// Whether the bytes are what [Utf8] would write for the string that they read as.
    private static boolean isUtf8(long address, int count) {
        byte[] bytes = OffHeap.toArray(address, count);
        return Arrays.equals(bytes, Utf8.encode(Utf8.decode(bytes)));
    }

    private static boolean isCutBetweenCharacters(StringColumn strings) {
        for (int row = 0; row < strings.length(); row++) {
            if (strings.byteLength(row) > 0 && (OffHeap.getByte(strings.address(row)) & 0xC0) == 0x80) {
                return false;
            }
        }
        return true;
    }

    private static boolean isAscii(long address, int bytes) {
        long seen = 0;
        for (long at = address, end = address + bytes; at < end; at += Long.BYTES) {
            seen |= OffHeap.getLong(at, end);
        }
        return (seen & HIGH_BITS) == 0;
    }
}
