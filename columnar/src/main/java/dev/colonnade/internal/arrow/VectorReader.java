package dev.colonnade.internal.arrow;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.FixedColumnBuilder;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.column.StringInterner;
import dev.colonnade.internal.column.Utf8;
import dev.colonnade.internal.memory.Bitmaps;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import java.util.Arrays;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;

/// Copies rows of one Arrow vector into a column. It checks every size, offset, code and string, because kernels do
/// not.
final class VectorReader {
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private final FieldVector vector;
    private final int from;
    private final int length;
    private final MemoryBudget memory;

    VectorReader(FieldVector vector, MemoryBudget memory) {
        this(vector, 0, vector.getValueCount(), memory);
    }

    /// @param from a multiple of 8
    VectorReader(FieldVector vector, int from, int length, MemoryBudget memory) {
        this.vector = vector;
        this.from = from;
        this.length = length;
        this.memory = memory;
    }

    void requireLength(int rows) {
        if (length != rows) {
            throw invalid("has " + length + " rows in a batch of " + rows);
        }
    }

    Column read(DictionaryProvider dictionaries) {
        DictionaryEncoding encoding = vector.getField().getDictionary();
        if (encoding == null) {
            return plain();
        }
        Dictionary dictionary = dictionaries.lookup(encoding.getId());
        if (dictionary == null
                || !ArrowType.Utf8.INSTANCE.equals(dictionary.getVectorType())
                || !(vector.getField().getType() instanceof ArrowType.Int)) {
            throw invalid("is not made of integer codes into a dictionary of strings");
        }
        try (Column codes = plain();
                Column entries = new VectorReader(dictionary.getVector(), memory).plain()) {
            return decode(codes, entries);
        }
    }

    private Column plain() {
        DataType type = ArrowTypes.fromArrow(vector.getField())
                .orElseThrow(
                        () -> invalid("has the type " + vector.getField().getType() + ", which no column can hold"));
        try (Column values = type == DataType.STRING ? strings() : fixed(type, vector.getDataBuffer());
                FixedColumn present = fixed(DataType.BOOLEAN, vector.getValidityBuffer())) {
            return Bitmaps.count(present.values(), length) == length ? values.share() : values.withValidity(present);
        }
    }

    private FixedColumn fixed(DataType type, ArrowBuf buffer) {
        long source = address(buffer, bytes(type, from + length)) + bytes(type, from);
        var column = FixedColumn.allocate(type, length, memory);
        OffHeap.copy(source, column.values(), bytes(type, length));
        return column;
    }

    private static long bytes(DataType type, int rows) {
        return type == DataType.BOOLEAN ? Math.ceilDiv(rows, Byte.SIZE) : type.bytes(rows);
    }

    /// What the offsets claim, unchecked.
    long textBytes() {
        long offsets = offsets();
        return (long) OffHeap.getInt(offsets + 4L * length) - OffHeap.getInt(offsets);
    }

    private long offsets() {
        return address(vector.getOffsetBuffer(), 4L * (from + length + 1L)) + 4L * from;
    }

    private Column strings() {
        // An empty vector need not have even a first offset.
        if (length == 0) {
            return StringColumn.allocate(0, 0, memory);
        }
        long offsets = offsets();
        ArrowBuf data = vector.getDataBuffer();
        checkOffsets(offsets, data.capacity());
        int first = OffHeap.getInt(offsets);
        try (var strings = StringColumn.allocate(length, textBytes(), memory)) {
            StringColumn.copyOffsets(offsets, strings.offsets(), length + 1, -first);
            OffHeap.copy(data.memoryAddress() + first, strings.data(), textBytes());
            checkText(strings);
            return strings.share();
        }
    }

    private void checkOffsets(long offsets, long capacity) {
        for (int row = 0; row < length; row++) {
            int start = OffHeap.getInt(offsets + 4L * row);
            int end = OffHeap.getInt(offsets + 4L * row + 4);
            if (start < 0 || end < start || end > capacity) {
                throw invalid("has the offsets %d and %d at row %d, in %d bytes of text"
                        .formatted(start, end, from + row, capacity));
            }
        }
    }

    /// Rows are checked one by one only if their text is not plainly valid as a whole.
    private void checkText(StringColumn strings) {
        int bytes = strings.offset(length);
        if (isAscii(strings.data(), bytes) || (isUtf8(strings.data(), bytes) && isCutBetweenCharacters(strings))) {
            return;
        }
        for (int row = 0; row < length; row++) {
            if (!vector.isNull(from + row) && !isUtf8(strings.address(row), strings.byteLength(row))) {
                throw invalid("is not valid UTF-8 at row " + (from + row));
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

    /// Interns the entries, since ours must be distinct and not null.
    private Column decode(Column codes, Column entries) {
        try (var interner = new StringInterner(memory);
                FixedColumn codeOfEntry = interner.encode(entries);
                var builder = new FixedColumnBuilder(DataType.INT, length, memory)) {
            for (int row = 0; row < length; row++) {
                long code = codes.bits(row);
                boolean inRange = code >= 0 && code < entries.length();
                if (!inRange && !codes.isNull(row)) {
                    throw invalid("has the code %d at row %d, in a dictionary of %d entries"
                            .formatted(code, row, entries.length()));
                }
                builder.appendBits(inRange ? codeOfEntry.bits((int) code) : 0);
                if (codes.isNull(row) || entries.isNull((int) code)) {
                    builder.setNull(row);
                }
            }
            try (FixedColumn interned = builder.build()) {
                return interner.decode(interned);
            }
        }
    }

    private long address(ArrowBuf buffer, long bytes) {
        if (bytes < 0 || buffer.capacity() < bytes) {
            throw invalid("has a buffer of " + buffer.capacity() + " bytes where its rows need " + bytes);
        }
        return buffer.memoryAddress();
    }

    private IllegalArgumentException invalid(String problem) {
        return new IllegalArgumentException("The Arrow vector '" + vector.getName() + "' " + problem);
    }
}
