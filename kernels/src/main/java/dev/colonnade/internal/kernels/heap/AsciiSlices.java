package dev.colonnade.internal.kernels.heap;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.memory.Bitmaps;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Takes substrings of a column of ASCII from its bytes. With fixed arguments, which part a function takes, or whether
/// it throws, depends on a string's length alone. So it is called once for each length, on a string whose characters
/// are their own positions.
final class AsciiSlices {
    private static final int MAX_LENGTH = 128;
    private static final String POSITIONS =
            new String(IntStream.range(0, MAX_LENGTH).toArray(), 0, MAX_LENGTH);

    private record Part(int start, int bytes, boolean throwsInstead) {}

    private final Expr call;
    private final @Nullable Part[] partOfLength = new Part[MAX_LENGTH + 1];

    AsciiSlices(Expr call) {
        this.call = call;
    }

    static boolean canSlice(StringColumn strings) {
        return strings.longest() <= MAX_LENGTH;
    }

    Column parts(StringColumn strings, int rows, MemoryBudget memory) {
        var parts = StringColumn.allocate(rows, strings.offset(rows) - strings.offset(0), memory);
        int end = 0;
        for (int row = 0; row < rows; row++) {
            Part part = partOf(strings.byteLength(row));
            OffHeap.copy(strings.address(row) + part.start(), parts.data() + end, part.bytes());
            end += part.bytes();
            OffHeap.putInt(parts.offsets() + 4L * (row + 1), end);
        }
        return parts;
    }

    /// Whether the call throws, for each row.
    Column failures(StringColumn strings, int rows, MemoryBudget memory) {
        var failures = FixedColumn.allocate(DataType.BOOLEAN, rows, memory);
        OffHeap.fill(failures.values(), Bitmaps.bytes(rows), (byte) 0);
        for (int row = 0; row < rows; row++) {
            if (partOf(strings.byteLength(row)).throwsInstead()) {
                Bitmaps.set(failures.values(), row, true);
            }
        }
        return failures;
    }

    private Part partOf(int length) {
        Part part = partOfLength[length];
        if (part == null) {
            partOfLength[length] = part = probe(length);
        }
        return part;
    }

    private Part probe(int length) {
        Object[] arguments = new Object[call.operands().size() - 1];
        arguments[0] = POSITIONS.substring(0, length);
        for (int index = 1; index < arguments.length; index++) {
            Expr number = call.operand(index + 1);
            arguments[index] = number.type() == Type.INT ? (Object) (int) number.bits() : (Object) number.bits();
        }
        try {
            var part = (String) requireNonNull(call.heapFunction().invoke(arguments));
            return new Part(part.isEmpty() ? 0 : part.charAt(0), part.length(), false);
        } catch (IndexOutOfBoundsException _) {
            return new Part(0, 0, true);
        } catch (Throwable e) {
            throw new IllegalStateException(call.heapFunction() + " failed", e);
        }
    }
}
