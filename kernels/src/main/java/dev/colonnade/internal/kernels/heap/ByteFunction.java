package dev.colonnade.internal.kernels.heap;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.column.Utf8;
import dev.colonnade.internal.expr.Bits;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.memory.Buffer;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A `String` method answered from a plain column's UTF-8 bytes, without making the strings.
///
/// Searching bytes equals searching chars because UTF-8 is self-synchronizing, as long as the text searched for has
/// no half of a surrogate pair.
final class ByteFunction {
    private enum Method {
        EQUALS,
        STARTS_WITH,
        ENDS_WITH,
        CONTAINS,
        COMPARE_TO,
        IS_EMPTY,
        LENGTH,
        HASH_CODE
    }

    private static final Map<String, Method> WITH_TEXT = Map.of(
            "String.equals",
            Method.EQUALS,
            "String.startsWith",
            Method.STARTS_WITH,
            "String.endsWith",
            Method.ENDS_WITH,
            "String.contains",
            Method.CONTAINS,
            "String.compareTo",
            Method.COMPARE_TO);

    private static final Map<String, Method> WITHOUT_ARGUMENTS = Map.of(
            "String.isEmpty", Method.IS_EMPTY, "String.length", Method.LENGTH, "String.hashCode", Method.HASH_CODE);

    private final Method method;
    private final int column;
    private final DataType type;
    private final byte[] text;
    private final int textChars;

    private ByteFunction(Method method, int column, DataType type, String text) {
        this.method = method;
        this.column = column;
        this.type = type;
        this.text = Utf8.encode(text);
        this.textChars = text.length();
    }

    static Optional<ByteFunction> of(Expr expr) {

        if (expr.op() != Op.CALL || expr.operands().size() < 2) {
            return Optional.empty();
        }
        List<Expr> arguments = expr.operands().subList(1, expr.operands().size());
        String name = expr.heapFunction().name();
        if (arguments.size() == 1) {
            return of(WITHOUT_ARGUMENTS.get(name), arguments.getFirst(), expr.type(), "");
        }
        if (name.equals("String.equals") && arguments.getFirst().isKnown()) {
            arguments = arguments.reversed();
        }
        Expr argument = arguments.get(1);
        return arguments.size() == 2
                        && argument.isKnown()
                        && argument.object() instanceof String text
                        && Utf8.isWellFormed(text)
                ? of(WITH_TEXT.get(name), arguments.getFirst(), expr.type(), text)
                : Optional.empty();
    }

    private static Optional<ByteFunction> of(@Nullable Method method, Expr receiver, Type result, String text) {
        return method != null && receiver.op() == Op.COLUMN
                ? Optional.of(new ByteFunction(method, receiver.index(), result.storage(), text))
                : Optional.empty();
    }

    int column() {
        return column;
    }

    Column compute(StringColumn strings, int rows, MemoryBudget memory) {
        try (Buffer buffer = memory.allocate(text.length)) {
            OffHeap.copy(text, 0, buffer.address(), text.length);
            var result = FixedColumn.allocate(type, rows, memory);
            if (method == Method.CONTAINS && text.length > 0) {
                TextSearch.mark(strings, rows, buffer.address(), text.length, result.values());
                return result;
            }

            long end = strings.address(rows);
            boolean countsBytes = method == Method.LENGTH && strings.isAscii();
            for (int row = 0; row < rows; row++) {
                int bytes = strings.byteLength(row);
                type.write(
                        result.values(),
                        row,
                        countsBytes ? bytes : apply(strings.address(row), bytes, end, buffer.address()));
            }
            return result;
        }
    }

    private long apply(long string, int bytes, long readableEnd, long sought) {
        int spare = bytes - text.length;
        return switch (method) {
            case EQUALS, IS_EMPTY -> Bits.of(spare == 0 && OffHeap.equal(string, sought, text.length));
            case STARTS_WITH -> Bits.of(spare >= 0 && OffHeap.equal(string, sought, text.length));
            case ENDS_WITH -> Bits.of(spare >= 0 && OffHeap.equal(string + spare, sought, text.length));
            case CONTAINS -> Bits.of(text.length == 0);
            case COMPARE_TO -> compareTo(string, bytes);
            case LENGTH -> length(string, bytes);
            case HASH_CODE -> TextHash.of(string, bytes, readableEnd);
        };
    }

    /// While both are ASCII, their bytes are their chars.
    private int compareTo(long string, int bytes) {
        int shared = Math.min(bytes, text.length);
        for (int at = 0; at < shared; at++) {
            byte unit = OffHeap.getByte(string + at);
            if ((unit | text[at]) < 0) {
                return Utf8.decode(OffHeap.toArray(string, bytes)).compareTo(Utf8.decode(text));
            }
            if (unit != text[at]) {
                return unit - text[at];
            }
        }
        return length(string, bytes) - textChars;
    }

    /// Each byte that starts a character is one char, or two if the character takes four bytes.
    private static int length(long string, int bytes) {
        int chars = 0;
        for (int at = 0; at < bytes; at++) {
            int unit = OffHeap.getByte(string + at) & 0xFF;
            chars += ((unit & 0xC0) == 0x80 ? 0 : 1) + (unit >= 0xF0 ? 1 : 0);
        }
        return chars;
    }
}
