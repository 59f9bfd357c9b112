package dev.colonnade.internal.arrow;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.memory.Bitmaps;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Resource;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BaseVariableWidthViewVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FixedWidthVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.VariableWidthVector;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/// One array in Arrow's layout, from a vector or from a file. Nothing about it has been checked.
///
/// @param validity null if no row is null
/// @param buffers those that the format lists after the validity
/// @param lease lets columns lie in the buffers. Without one, they are copies.
public record ArrayData(
        Field field,
        int length,
        @Nullable Span validity,
        List<Span> buffers,
        List<ArrayData> children,
        @Nullable Lease lease) {
    /// Our own buffers are a multiple of this size, so loops may read as far.
    private static final int PADDING = 64;

    private static final int SMALLEST_PAGE = 4096;

    public record Span(long address, long bytes) {}

    /// @param lease is given a reference to each of the vector's buffers
    static ArrayData of(FieldVector vector, @Nullable Lease lease) {
        List<Span> spans =
                buffersOf(vector).stream().map(buffer -> span(buffer, lease)).toList();
        return new ArrayData(
                vector.getField(),
                vector.getValueCount(),
                spans.isEmpty() ? null : spans.getFirst(),
                spans.stream().skip(1).toList(),
                vector.getChildrenFromFields().stream()
                        .map(child -> of(child, lease))
                        .toList(),
                lease);
    }

    /// Asks for buffers one by one where it can, since a vector that lists them all also rewrites its offsets.
    private static List<ArrowBuf> buffersOf(FieldVector vector) {
        return switch (vector) {
            case NullVector _ -> List.of();
            case BaseVariableWidthViewVector _ -> vector.getFieldBuffers();
            case FixedWidthVector _ -> List.of(vector.getValidityBuffer(), vector.getDataBuffer());
            case VariableWidthVector _ ->
                List.of(vector.getValidityBuffer(), vector.getOffsetBuffer(), vector.getDataBuffer());
            default -> vector.getFieldBuffers();
        };
    }

    private static Span span(ArrowBuf buffer, @Nullable Lease lease) {
        if (lease != null && buffer.capacity() > 0) {
            buffer.getReferenceManager().retain();
            lease.<Resource>hold(buffer::close);
        }
        return new Span(buffer.memoryAddress(), buffer.capacity());
    }

    /// The address of a buffer, which must have at least `bytes`.
    long address(int buffer, long bytes) {
        return address(buffers.get(buffer), bytes);
    }

    private long address(Span span, long bytes) {
        if (bytes < 0 || span.bytes < bytes) {
            throw invalid("has a buffer of " + span.bytes + " bytes where its rows need " + bytes);
        }
        return span.address;
    }

    /// Whether a column may lie in a part of a buffer. What a loop reads beyond it must not be in another page, where
    /// there may be no memory.
    boolean canLend(Span span, long address, long bytes) {
        long paddedEnd = address + Math.ceilDiv(bytes, PADDING) * PADDING;
        return lease != null
                && bytes > 0
                && (paddedEnd <= span.address + span.bytes
                        || (paddedEnd - 1) / SMALLEST_PAGE == (address + bytes - 1) / SMALLEST_PAGE);
    }

    Resource lend() {
        return requireNonNull(lease).share();
    }

    /// Rows of a buffer of values, without their nulls.
    ///
    /// @param from a multiple of 8
    FixedColumn fixed(Span span, DataType type, int from, int rows, MemoryBudget memory) {
        long source = address(span, bytes(type, from + rows)) + bytes(type, from);
        if (canLend(span, source, bytes(type, rows))) {
            return FixedColumn.over(type, rows, source, lend());
        }
        var column = FixedColumn.allocate(type, rows, memory);
        OffHeap.copy(source, column.values(), bytes(type, rows));
        return column;
    }

    private static long bytes(DataType type, int rows) {
        return type == DataType.BOOLEAN ? Math.ceilDiv(rows, Byte.SIZE) : type.bytes(rows);
    }

    /// Takes over the values of the rows that start at `from`, and gives them their nulls.
    Column withNulls(Column values, int from, MemoryBudget memory) {
        if (validity == null) {
            return values;
        }
        int rows = values.length();
        try (values;
                FixedColumn present = fixed(validity, DataType.BOOLEAN, from, rows, memory)) {
            return Bitmaps.count(present.values(), rows) == rows ? values.share() : values.withValidity(present);
        }
    }

    boolean isNull(int row) {
        return validity != null && !Bitmaps.get(address(validity, row / Byte.SIZE + 1), row);
    }

    /// Where a row starts, as the first buffer claims, whose offsets are of the type `INT` or `LONG`.
    long offset(DataType type, int row) {
        return type.read(address(0, type.width() * (row + 1L)), row);
    }

    /// Checks that the offsets of some rows rise, and stay within `limit`.
    void checkOffsets(DataType type, int from, int rows, long limit) {
        long offsets = address(0, type.width() * (from + rows + 1L));
        long start = type.read(offsets, from);
        for (int row = from; row < from + rows; row++) {
            long end = type.read(offsets, row + 1);
            if (start < 0 || end < start || end > limit) {
                throw invalid(
                        "has the offsets " + start + " and " + end + " at row " + row + ", where they end at " + limit);
            }
            start = end;
        }
    }

    void requireLength(int rows) {
        if (length != rows) {
            throw invalid("has " + length + " rows in a batch of " + rows);
        }
    }

    IllegalArgumentException invalid(String problem) {
        return new IllegalArgumentException("The Arrow vector '" + field.getName() + "' " + problem);
    }
}
