package dev.colonnade.internal.kernels.heap;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.column.StringColumnBuilder;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.HeapFunction;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Computes a call of `substring`, or of a function that is marked with [OnAscii], from a column's bytes.
final class AsciiCalls {
    private static final long LOW_BITS = 0x0101_0101_0101_0101L;
    private static final int LETTERS = 26;

    private AsciiCalls() {}

    /// Null unless the expression is such a call, or asks whether a slice throws, and its column is all ASCII.
    static @Nullable Supplier<Column> of(Expr expr, List<Column> inputs, int rows, MemoryBudget memory) {
        Expr call = expr.op() == Op.THROWS ? expr.operand(0) : expr;
        OnAscii.Effect effect = effectOf(call);
        if (!(effect != null
                && (expr.op() == Op.CALL || effect == OnAscii.Effect.SLICES)
                && call.operand(1).op() == Op.COLUMN
                && inputs.get(call.operand(1).index()) instanceof StringColumn strings
                && call.operands().stream().skip(2).allMatch(Expr::isKnown)
                && (effect != OnAscii.Effect.SLICES || AsciiSlices.canSlice(strings))
                && strings.isAscii())) {
            return null;
        }
        return switch (effect) {
            case KEEPS -> strings::share;
            case LOWERS -> () -> otherCase(strings, rows, 'A', memory);
            case RAISES -> () -> otherCase(strings, rows, 'a', memory);
            case MEASURES -> () -> lengths(strings, rows, memory);
            case SLICES ->
                expr.op() == Op.THROWS
                        ? () -> new AsciiSlices(call).failures(strings, rows, memory)
                        : () -> new AsciiSlices(call).parts(strings, rows, memory);
            case TRIMS ->
                expr.operand(2).object() != null
                        ? null
                        : () -> trimmed(
                                strings,
                                rows,
                                expr.operand(3).bits() != 0,
                                expr.operand(4).bits() != 0,
                                memory);
        };
    }

    private static OnAscii.@Nullable Effect effectOf(Expr call) {
        if (!(call.op() == Op.CALL
                && call.heapFunction().target() instanceof HeapFunction.Target.Invoke(Method method))) {
            return null;
        }
        if (method.getDeclaringClass() == String.class && method.getName().equals("substring")) {
            return OnAscii.Effect.SLICES;
        }
        return method.isAnnotationPresent(OnAscii.class)
                ? method.getAnnotation(OnAscii.class).value()
                : null;
    }

    /// Changes the case of the alphabet that starts at `first`, eight bytes at a time. The last word may end in
    /// padding.
    private static Column otherCase(StringColumn strings, int rows, char first, MemoryBudget memory) {
        long start = strings.address(0);
        long end = strings.address(rows);
        var changed = StringColumn.allocate(rows, end - start + Long.BYTES, memory);
        StringColumn.copyOffsets(strings.offsets(), changed.offsets(), rows + 1, -strings.offset(0));
        long fromFirst = (0x80 - first) * LOW_BITS;
        long pastLast = fromFirst - LETTERS * LOW_BITS;
        for (long at = start; at < end; at += Long.BYTES) {
            long word = OffHeap.getLong(at, end);
            long letters = (word + fromFirst) & ~(word + pastLast) & (LOW_BITS << 7);
            OffHeap.putLong(changed.data() + (at - start), word ^ (letters >>> 2));
        }
        if (strings.rarelyRepeats()) {
            changed.markRarelyRepeating();
        }
        return changed;
    }

    private static Column lengths(StringColumn strings, int rows, MemoryBudget memory) {
        var lengths = FixedColumn.allocate(DataType.LONG, rows, memory);
        for (int row = 0; row < rows; row++) {
            OffHeap.putLong(lengths.values() + 8L * row, strings.byteLength(row));
        }
        return lengths;
    }

    /// Rows that have nothing to remove are copied in runs.
    private static Column trimmed(StringColumn strings, int rows, boolean left, boolean right, MemoryBudget memory) {
        try (var trimmed = new StringColumnBuilder(rows, memory)) {
            int copied = 0;
            for (int row = 0; row < rows; row++) {
                long start = strings.address(row);
                long end = start + strings.byteLength(row);
                while (left && start < end && OffHeap.getByte(start) == ' ') {
                    start++;
                }
                while (right && start < end && OffHeap.getByte(end - 1) == ' ') {
                    end--;
                }
                if (end - start < strings.byteLength(row)) {
                    appendRun(strings, copied, row, trimmed);
                    trimmed.append(start, (int) (end - start));
                    copied = row + 1;
                }
            }
            if (copied == 0) {
                return strings.share();
            }
            appendRun(strings, copied, rows, trimmed);
            return trimmed.build();
        }
    }

    private static void appendRun(StringColumn strings, int from, int to, StringColumnBuilder target) {
        if (from < to) {
            target.append(strings, from, to);
        }
    }
}
