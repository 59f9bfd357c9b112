package dev.colonnade.internal.kernels.heap;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.HeapFunction;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import java.util.Optional;

/// A [Utf8Function] of a column.
record Utf8Call(Utf8Function function, int column) {
    static final HeapFunction OF_STRING = HeapFunction.of(Utf8Function.class, "ofString");

    /// The text of so many rows is copied to the heap at once.
    private static final int BLOCK = 256;

    static Optional<Utf8Call> of(Expr expr) {
        return expr.op() == Op.CALL
                        && expr.heapFunction().equals(OF_STRING)
                        && expr.operand(1).object() instanceof Utf8Function function
                        && expr.operand(2).op() == Op.COLUMN
                ? Optional.of(new Utf8Call(function, expr.operand(2).index()))
                : Optional.empty();
    }

    Column compute(StringColumn strings, int rows, MemoryBudget memory) {
        var result = FixedColumn.allocate(DataType.DOUBLE, rows, memory);
        byte[] text = {};
        for (int first = 0; first < rows; first += BLOCK) {
            int end = Math.min(rows, first + BLOCK);
            int bytes = strings.offset(end) - strings.offset(first);
            text = text.length < bytes ? new byte[bytes + bytes / 2] : text;
            OffHeap.copy(strings.address(first), text, 0, bytes);
            computeBlock(strings, first, end, text, result.values());
        }
        return result;
    }

    private void computeBlock(StringColumn strings, int first, int end, byte[] text, long target) {
        int base = strings.offset(first);
        for (int row = first; row < end; row++) {
            OffHeap.putDouble(
                    target + 8L * row,
                    function.ofBytes(text, strings.offset(row) - base, strings.offset(row + 1) - base));
        }
    }
}
