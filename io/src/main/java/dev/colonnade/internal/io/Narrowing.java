package dev.colonnade.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.colonnade.internal.column.DataType;

/// Conversions to a narrower type that refuse to lose anything.
public final class Narrowing {
    private Narrowing() {}

    /// Returns `value` if the integer type can hold it.
    public static long toInteger(long value, DataType type) {
        int unusedBits = Long.SIZE - Byte.SIZE * type.width();
        if (value << unusedBits >> unusedBits != value) {
            throw BadValueException.outOfRange(type);
        }
        return value;
    }

    /// Returns `value` if a `FLOAT` or a `DOUBLE`, as `type` says, holds it exactly.
    public static double toFloating(long value, boolean unsigned, DataType type) {
        int precision = type == DataType.FLOAT ? Float.PRECISION : Double.PRECISION;
        long magnitude = unsigned ? value : Math.abs(value);
        if (Long.SIZE - Long.numberOfLeadingZeros(magnitude) - Long.numberOfTrailingZeros(magnitude) > precision) {
            throw new BadValueException("would be rounded. Read it as an integer.");
        }
        return unsigned && value < 0 ? 2.0 * (double) (value >>> 1) : (double) value;
    }

    /// The one `char` that some UTF-8 spells.
    public static char toChar(byte[] bytes, int from, int to) {
        if (to - from == 1 && bytes[from] >= 0) {
            return (char) bytes[from];
        }
        new Utf8Validator().check(bytes, from, to);
        String text = new String(bytes, from, to - from, UTF_8);
        if (text.length() != 1) {
            throw new BadValueException("is not a single char. Declare it as String.");
        }
        return text.charAt(0);
    }
}
