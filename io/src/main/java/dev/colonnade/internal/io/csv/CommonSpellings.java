package dev.colonnade.internal.io.csv;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.io.Decimals;
import dev.colonnade.internal.io.Words;
import dev.colonnade.internal.schema.ColumnType;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// The loops that parse nearly all the fields of an ordinary file: `-123`, `45.67` and `2024-01-31`, with no padding
/// and no quotes. Digits are checked and summed a word at a time, so that a field's length decides few branches.
///
/// @param type one that has no loop leaves every field to the caller
/// @param decimal the type, if the integers are the digits of decimals
/// @param zerosLead whether `007` is a number
record CommonSpellings(
        int field, DataType type, ColumnType.@Nullable Decimal decimal, DecimalMark mark, boolean zerosLead) {
    private static final long NOT_DIGITS = -1;
    private static final long ZEROS = Words.repeat('0');
    /// Up to 15 digits are exact as a double, so that one division gives the value.
    private static final long[] POWERS =
            LongStream.iterate(1, power -> power * 10).limit(16).toArray();

    private static final double[] SHORT_POWERS = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8};

    /// Parses a field of the records from `from` up to `to`, into the bits at the same index of `target`. Returns the
    /// first record whose field it leaves to the caller, or `to`.
    int parse(RecordScanner scanner, int from, int to, long[] target) {
        if (decimal != null) {
            return type == DataType.LONG && mark != DecimalMark.UNKNOWN
                    ? decimals(scanner, from, to, decimal, target)
                    : from;
        }
        return switch (type) {
            case BYTE, SHORT, INT, LONG -> integers(scanner, from, to, target);
            case DOUBLE ->
                mark == DecimalMark.UNKNOWN
                        ? from
                        : doubles(scanner, shortDoubles(scanner, from, to, target), to, target);
            case DATE -> dates(scanner, from, to, target);
            default -> from;
        };
    }

    private char markCharacter() {
        return mark == DecimalMark.COMMA ? ',' : '.';
    }

    /// Whether digits start with a zero that makes them text.
    private boolean isCode(byte[] bytes, int from, int to) {
        return !zerosLead && bytes[from] == '0' && to - from > 1;
    }

    private int decimals(RecordScanner scanner, int from, int to, ColumnType.Decimal decimal, long[] target) {
        byte[] bytes = scanner.bytes();
        long marks = Words.repeat(markCharacter());
        for (int record = from; record < to; record++) {
            int start = scanner.start(record, field);
            int end = scanner.end(record, field);
            int sign = bytes[start] == '-' ? 1 : 0;
            start += sign;
            int point = Math.min(end, start + Words.indexOf(Words.at(bytes, start), marks));
            int scale = Math.max(0, end - point - 1);
            int zeros = decimal.scale() - scale;
            if ((point < end && bytes[point] != markCharacter())
                    || zeros < 0
                    || zeros >= POWERS.length
                    || point - start > decimal.precision() - decimal.scale()) {
                return record;
            }
            long unscaled = digitsAround(bytes, start, point, scale);
            if (unscaled == NOT_DIGITS) {
                return record;
            }
            target[record] = (sign == 0 ? unscaled : -unscaled) * POWERS[zeros];
        }
        return to;
    }

    private int integers(RecordScanner scanner, int from, int to, long[] target) {
        byte[] bytes = scanner.bytes();
        long largest = Long.MAX_VALUE >>> (Long.SIZE - Byte.SIZE * type.width());
        for (int record = from; record < to; record++) {
            int start = scanner.start(record, field);
            int sign = bytes[start] == '-' ? 1 : 0;
            int end = scanner.end(record, field);
            long magnitude = digits(bytes, start + sign, end);
            if (magnitude == NOT_DIGITS || magnitude > largest || isCode(bytes, start + sign, end)) {
                return record;
            }
            target[record] = sign == 0 ? magnitude : -magnitude;
        }
        return to;
    }

    /// Takes fractions that fit one word and have no sign, as most prices and rates do.
    private int shortDoubles(RecordScanner scanner, int from, int to, long[] target) {
        byte[] bytes = scanner.bytes();
        long marks = Words.repeat(markCharacter());
        for (int record = from; record < to; record++) {
            int start = scanner.start(record, field);
            int digits = scanner.end(record, field) - start - 1;
            long word = Words.at(bytes, start);
            int point = Words.indexOf(word, marks);
            if (digits > Long.BYTES || point >= digits || isCode(bytes, start, start + point)) {
                return record;
            }
            long fractionBytes = -1L << (Byte.SIZE * point);
            long unscaled = eightDigits(
                    withLeadingZeros((word & ~fractionBytes) | (Words.at(bytes, start + 1) & fractionBytes), digits));
            if (unscaled == NOT_DIGITS) {
                return record;
            }
            target[record] = Double.doubleToRawLongBits(unscaled / SHORT_POWERS[digits - point]);
        }
        return to;
    }

    private int doubles(RecordScanner scanner, int from, int to, long[] target) {
        char mark = markCharacter();
        byte[] bytes = scanner.bytes();
        long marks = Words.repeat(mark);
        for (int record = from; record < to; record++) {
            int start = scanner.start(record, field);
            int end = scanner.end(record, field);

            int sign = bytes[start] == '-' ? 1 : 0;
            start += sign;
            int point = Math.min(end, start + Words.indexOf(Words.at(bytes, start), marks));
            int scale = Math.max(0, end - point - 1);
            if ((point < end && bytes[point] != mark) || isCode(bytes, start, point)) {
                return record;
            }
            long unscaled = digitsAround(bytes, start, point, scale);
            double magnitude;
            if (unscaled != NOT_DIGITS) {
                magnitude = Decimals.toDouble(unscaled, scale);
            } else if (mark == '.' && scale > 0 && areDigits(bytes, start, point) && areDigits(bytes, point + 1, end)) {
                magnitude = JavaDoubleParser.parseDouble(bytes, start, end - start);
            } else {
                return record;
            }
            target[record] = Double.doubleToRawLongBits(magnitude) | (long) sign << 63;
        }
        return to;
    }

    private static boolean areDigits(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && bytes[at] >= '0' && bytes[at] <= '9') {
            at++;
        }
        return at == to;
    }

    /// The value of the digits from `from` up to a decimal mark and of `scale` more after it, or [#NOT_DIGITS].
    private static long digitsAround(byte[] bytes, int from, int point, int scale) {
        int count = point - from + scale;
        if (scale == 0) {
            return digits(bytes, from, point);
        }
        if (count <= Long.BYTES) {
            long fractionBytes = -1L << (Byte.SIZE * (point - from));
            long joined = (Words.at(bytes, from) & ~fractionBytes) | (Words.at(bytes, from + 1) & fractionBytes);
            return eightDigits(withLeadingZeros(joined, count));
        }
        long whole = digits(bytes, from, point);
        long fraction = digits(bytes, point + 1, point + 1 + scale);
        return (whole | fraction) < 0 || count >= POWERS.length ? NOT_DIGITS : whole * POWERS[scale] + fraction;
    }

    private int dates(RecordScanner scanner, int from, int to, long[] target) {
        byte[] bytes = scanner.bytes();
        for (int record = from; record < to; record++) {
            int start = scanner.start(record, field);
            if (scanner.end(record, field) - start != 10 || bytes[start + 4] != '-' || bytes[start + 7] != '-') {
                return record;
            }
            long head = Words.at(bytes, start);
            long tail = Words.at(bytes, start + 2);
            long pairs = pairs((head & 0xFFFF_FFFFL) | (head >>> 8 & 0xFFFFL << 32) | (tail & 0xFFFFL << 48));
            int day = pairs == NOT_DIGITS
                    ? Days.INVALID
                    : Days.since1970(
                            100 * (char) pairs + (char) (pairs >>> 16), (char) (pairs >>> 32), (char) (pairs >>> 48));
            if (day == Days.INVALID) {
                return record;
            }
            target[record] = day;
        }
        return to;
    }

    /// The value of 1 to 16 digits, or [#NOT_DIGITS].
    private static long digits(byte[] bytes, int from, int to) {
        int count = to - from;
        if (count <= Long.BYTES) {
            return count <= 0 ? NOT_DIGITS : eightDigits(withLeadingZeros(Words.at(bytes, from), count));
        }
        if (count > 2 * Long.BYTES) {
            return NOT_DIGITS;
        }
        long high = eightDigits(withLeadingZeros(Words.at(bytes, from), count - Long.BYTES));
        long low = eightDigits(Words.at(bytes, to - Long.BYTES));
        return (high | low) < 0 ? NOT_DIGITS : high * 100_000_000 + low;
    }

    /// Moves a word's first `count` bytes to its end, after `0` characters.
    private static long withLeadingZeros(long word, int count) {
        return (word ^ ZEROS) << (Long.SIZE - Byte.SIZE * count) ^ ZEROS;
    }

    /// The value of each two of eight digits, in 16 bits apiece, or [#NOT_DIGITS].
    private static long pairs(long word) {
        long digits = word ^ ZEROS;
        if ((((digits + Words.repeat(0x76)) | digits) & Words.repeat(0x80)) != 0) {
            return NOT_DIGITS;
        }
        return ((digits * (1 + (10 << 8))) >>> 8) & 0x00FF_00FF_00FF_00FFL;
    }

    /// Joins neighbours into pairs, then fours, then all eight, with a multiplication each.
    private static long eightDigits(long word) {
        long pairs = pairs(word);
        long fours = ((pairs * (1 + (100 << 16))) >>> 16) & 0x0000_FFFF_0000_FFFFL;
        return pairs == NOT_DIGITS ? NOT_DIGITS : (fours * (1 + (10_000L << 32))) >>> 32;
    }
}
