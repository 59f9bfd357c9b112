package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.Buffer;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;

/// Builds a [StringColumn]. Bytes given to it are trusted to be UTF-8.
public final class StringColumnBuilder extends ColumnBuilder {
    /// Up to this length, copying chars one by one beats encoding them into a new array.
    private static final int SHORT_TEXT = 32;

    private final GrowingBuffer offsets;
    private final GrowingBuffer data;
    private final ValidityBuilder validity;
    private int length;
    private int size;
    private int rarelyRepeatedRows;

    /// The rows that came from columns whose longest string was known, and the longest of those.
    private int measuredRows;

    private int longest;

    public StringColumnBuilder(int expectedRows, MemoryBudget memory) {
        offsets = new GrowingBuffer(4L * (expectedRows + 1), memory);
        data = new GrowingBuffer(8L * expectedRows, memory);
        validity = new ValidityBuilder(memory);
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    long bytes() {
        return DataType.INT.bytes(length) + size;
    }

    /// The bytes of text so far.
    public int size() {
        return size;
    }

    public void append(String text) {
        if (text.length() > SHORT_TEXT || !appendAscii(text)) {
            byte[] bytes = Utf8.encode(text);
            append(bytes, 0, bytes.length);
        }
    }

    /// Returns false, having appended nothing, if the text is not all ASCII.
    private boolean appendAscii(String text) {
        long address = reserve(1, text.length()) + size;
        int seen = 0;
        for (int at = 0; at < text.length(); at++) {
            char unit = text.charAt(at);
            seen |= unit;
            OffHeap.putByte(address + at, (byte) unit);
        }
        if (seen >= 0x80) {
            return false;
        }
        extend(text.length());
        return true;
    }

    public void append(byte[] bytes, int offset, int count) {
        OffHeap.copy(bytes, offset, extend(count), count);
    }

    public void append(long address, int count) {
        OffHeap.copy(address, extend(count), count);
    }

    /// Appends `rows` rows, at least one, that lie end to end from the start of `text`. It changes `ends`.
    public void append(byte[] text, int[] ends, int rows) {
        int bytes = ends[rows - 1];
        OffHeap.copy(text, 0, reserve(rows, bytes) + size, bytes);
        int shift = size;
        for (int row = 0; row < rows; row++) {
            ends[row] += shift;
        }
        long first = offsets.address() + 4L * (length + 1);
        MemorySegment.copy(ends, 0, OffHeap.MEMORY, ValueLayout.JAVA_INT_UNALIGNED, first, rows);
        length += rows;
        size += bytes;
    }

    public void appendNull() {
        validity.setNull(length);
        extend(0);
    }

    /// Appends a row of `count` bytes for the caller to write, and returns their address.
    public long extend(int count) {
        long address = reserve(1, count) + size;
        size += count;
        OffHeap.putInt(offsets.address() + 4L * ++length, size);
        return address;
    }

    private long reserve(int rows, int bytes) {
        StringColumn.requireAddressable((long) size + bytes);
        reserveOffsets(rows);
        return data.reserve(size + bytes);
    }

    private long reserveOffsets(int rows) {
        long address = offsets.reserve(4L * (length + rows + 1));
        if (length == 0) {
            OffHeap.putInt(address, 0);
        }
        return address;
    }

    /// Whether a row appended earlier holds the given bytes.
    boolean holds(int row, long address, int count) {
        int start = OffHeap.getInt(offsets.address() + 4L * row);
        return OffHeap.getInt(offsets.address() + 4L * row + 4) - start == count
                && OffHeap.equal(data.address() + start, address, count);
    }

    @Override
    public void append(Column source, int from, int to) {
        validity.copy(source, from, to, length);
        if (source instanceof DictionaryColumn dictionary) {
            appendDecoded(dictionary, from, to);
        } else {
            appendPlain((StringColumn) source, from, to);
        }
    }

    private void appendDecoded(DictionaryColumn source, int from, int to) {
        int[] codes = new int[Math.min(to - from, Batch.MAX_ROWS)];
        for (int first = from; first < to; first += codes.length) {
            int count = Math.min(codes.length, to - first);
            appendRows(source.entries(), source.codes().toInts(first, count, codes), count);
        }
    }

    /// Appends the text of the rows of `source` at the first `count` of `rows`.
    void appendRows(StringColumn source, int[] rows, int count) {
        long ends = reserveOffsets(count) + 4L * (length + 1);
        long newSize = TextGather.ends(source, rows, count, size, ends);
        StringColumn.requireAddressable(newSize);
        long text = data.reserve(newSize);
        TextGather.copy(source, rows, count, text + size, text + newSize);
        length += count;
        size = (int) newSize;
        learnFrom(source, count);
    }

    private void appendPlain(StringColumn source, int from, int to) {
        int bytes = source.offset(to) - source.offset(from);
        OffHeap.copy(source.address(from), reserve(to - from, bytes) + size, bytes);
        StringColumn.copyOffsets(
                source.offsets() + 4L * (from + 1),
                offsets.address() + 4L * (length + 1),
                to - from,
                size - source.offset(from));
        length += to - from;
        size += bytes;
        learnFrom(source, to - from);
    }

    /// Keeps what is known of a column that gave some rows, which spares finding it out again.
    private void learnFrom(StringColumn source, int rows) {
        rarelyRepeatedRows += source.rarelyRepeats() ? rows : 0;
        if (source.isMeasured()) {
            measuredRows += rows;
            longest = Math.max(longest, source.longest());
        }
    }

    @Override
    public StringColumn build() {
        reserve(0, 0);
        Buffer bitmap = validity.build(length);
        Buffer offsetBuffer = offsets.take();
        Buffer dataBuffer = data.take();
        var column = new StringColumn(
                length,
                bitmap == null ? Column.NO_NULLS : bitmap.address(),
                offsetBuffer.address(),
                dataBuffer.address(),
                bitmap == null ? List.of(offsetBuffer, dataBuffer) : List.of(offsetBuffer, dataBuffer, bitmap));
        if (measuredRows == length) {
            column.assumeNoLongerThan(longest);
        }
        if (rarelyRepeatedRows > length / 2) {
            column.markRarelyRepeating();
        }
        close();
        return column;
    }

    @Override
    public void close() {
        offsets.close();
        data.close();
        validity.close();
        length = 0;
        size = 0;
        rarelyRepeatedRows = 0;
        measuredRows = 0;
        longest = 0;
    }
}
