package dev.colonnade.internal.io;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumnBuilder;
import dev.colonnade.internal.column.ObjectColumnBuilder;
import dev.colonnade.internal.column.Utf8;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.ColumnType.Decimal;
import dev.colonnade.internal.schema.ColumnType.NumberList;
import dev.colonnade.internal.schema.ColumnType.Simple;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Brings a file's column to the type that its table has, or that a record asks for. Only a decimal that becomes a
/// double is rounded: any other value that would change is a [BadValueException].
///
/// @param storage that of `to`, or `CHAR`
record Cast(ColumnType from, ColumnType to, DataType storage) implements Serializable {
    Cast(ColumnType from, ColumnType to) {
        this(from, to, to.shape().type());
    }

    /// Null if no value of the type can be what a record asks for.
    static @Nullable Cast of(ColumnType from, DataType wanted) {
        Decimal exact = Widening.asDecimal(from);
        DataType stored = from.shape().type();
        boolean possible = from.equals(ColumnType.Unsupported.UNTYPED)
                || switch (wanted) {
                    case BYTE, SHORT, INT, LONG -> exact != null && exact.scale() == 0;
                    case FLOAT -> from instanceof Simple simple && simple.isNumber() && stored != DataType.DOUBLE;
                    case DOUBLE -> exact != null || stored == DataType.FLOAT || stored == DataType.DOUBLE;
                    case TIMESTAMP, TIMESTAMP_NANOS -> ticksPerDay(stored) > 0;
                    case CHAR -> stored == DataType.STRING;
                    case BOOLEAN, DATE, STRING -> stored == wanted;
                    case OBJECT -> false;
                };
        Simple to = Stream.of(Simple.values())
                .filter(type -> type.shape().type() == wanted)
                .findFirst()
                .orElse(Simple.VARCHAR);
        return possible ? new Cast(from, to, wanted) : null;
    }

    Column apply(Column column, MemoryBudget memory) {
        if (column.type() == storage && (storage == DataType.OBJECT ? from.equals(to) : scale(from) == scale(to))) {
            return column.share();
        }
        return storage == DataType.OBJECT ? objects(column, memory) : fixed(column, memory);
    }

    private Column fixed(Column column, MemoryBudget memory) {
        IntToLongFunction bits = bits(column);
        try (var builder = new FixedColumnBuilder(storage, column.length(), memory)) {
            for (int row = 0; row < column.length(); row++) {
                builder.appendBits(column.isNull(row) ? 0 : bits.applyAsLong(row));
            }
            builder.copyNulls(column);
            return builder.build();
        }
    }

    private IntToLongFunction bits(Column column) {
        return switch (storage) {
            case CHAR ->
                row -> {
                    byte[] text = Utf8.encode((String) requireNonNull(column.object(row)));
                    return Narrowing.toChar(text, 0, text.length);
                };
            case TIMESTAMP, TIMESTAMP_NANOS -> times(column, ticksPerDay(storage) / ticksPerDay(column.type()));
            case FLOAT -> row -> Float.floatToRawIntBits((float) floating(column, row));
            case DOUBLE -> row -> Double.doubleToRawLongBits(floating(column, row));
            default -> column.type() == DataType.OBJECT ? row -> whole(exact(column, row)) : rescaled(column);
        };
    }

    private IntToLongFunction rescaled(Column column) {
        IntToLongFunction scaled = times(column, Math.powExact(10L, scale(to) - scale(from)));
        return row -> Narrowing.toInteger(scaled.applyAsLong(row), storage);
    }

    private IntToLongFunction times(Column column, long factor) {
        long limit = Long.MAX_VALUE / factor;
        return row -> {
            long value = column.bits(row);
            if (factor > 1 && (value > limit || value < -limit)) {
                throw new BadValueException("is out of range for " + to + ". Write it with one type in every file.");
            }
            return value * factor;
        };
    }

    private long whole(BigDecimal value) {
        if (value.unscaledValue().bitLength() >= Long.SIZE) {
            throw BadValueException.outOfRange(DataType.LONG);
        }
        return Narrowing.toInteger(value.longValue(), storage);
    }

    private double floating(Column column, int row) {
        return switch (column.type()) {
            case FLOAT -> Float.intBitsToFloat((int) column.bits(row));
            case OBJECT -> exact(column, row).doubleValue();
            default ->
                from instanceof Decimal
                        ? Decimals.toDouble(column.bits(row), scale(from))
                        : Narrowing.toFloating(column.bits(row), false, storage);
        };
    }

    private BigDecimal exact(Column column, int row) {
        return column.type() == DataType.OBJECT
                ? (BigDecimal) requireNonNull(column.object(row))
                : BigDecimal.valueOf(column.bits(row), scale(from));
    }

    private Column objects(Column column, MemoryBudget memory) {
        return ObjectColumnBuilder.generate(
                column.length(),
                row -> column.isNull(row)
                        ? null
                        : to instanceof NumberList(var element)
                                ? widened((List<?>) requireNonNull(column.object(row)), element)
                                : exact(column, row).setScale(scale(to)),
                memory);
    }

    private static List<?> widened(List<?> numbers, Simple element) {
        return numbers.stream()
                .map(number -> number == null ? null : widened((Number) number, element))
                .toList();
    }

    private static Object widened(Number number, Simple type) {
        return switch (type) {
            case SMALLINT -> number.shortValue();
            case INTEGER -> number.intValue();
            case BIGINT -> number.longValue();
            case FLOAT -> number.floatValue();
            default ->
                number instanceof Long whole
                        ? Narrowing.toFloating(whole, false, DataType.DOUBLE)
                        : number.doubleValue();
        };
    }

    private static int scale(ColumnType type) {
        return type instanceof Decimal decimal ? decimal.scale() : 0;
    }

    /// Zero for a type that is no time.
    private static long ticksPerDay(DataType type) {
        return switch (type) {
            case DATE -> 1;
            case TIMESTAMP -> 86_400_000_000L;
            case TIMESTAMP_NANOS -> 86_400_000_000_000L;
            default -> 0;
        };
    }
}
