package dev.colonnade.internal.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.io.BadValueException;
import dev.colonnade.internal.schema.ColumnType;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Parses numbers as people write them. Each is first rewritten in the plain form `-1234.5e6`, which also keeps Java's
/// own spellings, such as `1d` and `0x1p3`, from the library that rounds it.
final class NumberParser {
    private static final int LONGEST = 1_100;
    private static final int SHORTEST_TELEPHONE_NUMBER = 8;
    private static final String[] GROUP_MARKS = {" ", "'", "\u00A0", "\u202F", "\u2009", "\u2019"};
    private static final byte[][] GROUP_MARK_BYTES =
            Arrays.stream(GROUP_MARKS).map(mark -> mark.getBytes(UTF_8)).toArray(byte[][]::new);
    private static final byte[] MINUS_SIGN = "\u2212".getBytes(UTF_8);

    private final DecimalMark mark;
    private final byte[] plain = new byte[LONGEST];
    private int length;
    private Cell field = new Cell();
    private int at;

    NumberParser(DecimalMark mark) {
        this.mark = mark;
    }

    double parseDouble(Cell number) {
        double special = special(number);
        if (special != 0) {
            return special;
        }
        rewrite(number);
        return finite(JavaDoubleParser.parseDouble(plain, 0, length), "String");
    }

    float parseFloat(Cell number) {
        double special = special(number);
        if (special != 0) {
            return (float) special;
        }
        rewrite(number);
        return (float) finite(JavaFloatParser.parseFloat(plain, 0, length), "double");
    }

    /// NaN or an infinity, or 0 for any other text.
    private static double special(Cell number) {
        if (number.is("nan") || number.is("-nan")) {
            return Double.NaN;
        }
        if (number.is("inf") || number.is("+inf") || number.is("infinity") || number.is("+infinity")) {
            return Double.POSITIVE_INFINITY;
        }
        return number.is("-inf") || number.is("-infinity") ? Double.NEGATIVE_INFINITY : 0;
    }

    private static double finite(double value, String wider) {
        if (Double.isInfinite(value)) {
            throw new BadValueException("is out of range. Declare it as " + wider + ".");
        }
        return value;
    }

    /// Takes `5.0` and `1e3` too, but nothing that would be rounded.
    long parseLong(Cell number) {
        rewrite(number);
        boolean negative = plain[0] == '-';
        // Summed below zero, where there is room for the smallest long.
        long negated = 0;
        int index = negative ? 1 : 0;
        for (; index < length && isDigit(plain[index]) && negated > Long.MIN_VALUE / 10; index++) {
            negated = 10 * negated - (plain[index] - '0');
        }
        if (index < length && plain[index] == '.') {
            do {
                index++;
            } while (index < length && plain[index] == '0');
        }
        return index < length ? exactLong() : negative ? negated : -negated;
    }

    private long exactLong() {
        try {
            BigDecimal value = plainValue();
            if (value.stripTrailingZeros().scale() > 0) {
                throw new BadValueException("is not a whole number. Declare it as double.");
            }
            return value.longValueExact();
        } catch (ArithmeticException | NumberFormatException _) {
            throw BadValueException.outOfRange(DataType.LONG);
        }
    }

    /// The only mark with which the text is a number, `UNKNOWN` if each gives another number, and null if it tells
    /// nothing.
    private @Nullable DecimalMark markShownBy(Cell text) {
        if (!text.contains('.') && !text.contains(',')) {
            return null;
        }
        boolean point = rewrite(text, '.', ',');
        boolean comma = rewrite(text, ',', '.');
        if (point == comma) {
            return point ? DecimalMark.UNKNOWN : null;
        }
        return point ? DecimalMark.POINT : DecimalMark.COMMA;
    }

    /// The [Traits] of a number, or 0 for other text.
    int traits(Cell text) {
        byte first = text.bytes[text.from];
        if (first > '9') {
            return special(text) == 0 ? 0 : Traits.FRACTION;
        }
        DecimalMark shown = markShownBy(text);
        if (shown == DecimalMark.UNKNOWN) {
            return text.contains('.') ? Traits.LONE_POINT : Traits.LONE_COMMA;
        }
        boolean comma = shown == DecimalMark.COMMA;
        if (!rewrite(text, comma ? ',' : '.', comma ? '.' : ',')) {
            return special(text) == 0 ? 0 : Traits.FRACTION;
        }
        return plainTraits(first == '+') | (shown == null ? 0 : comma ? Traits.COMMA : Traits.POINT);
    }

    private int plainTraits(boolean plus) {
        int start = plain[0] == '-' ? 1 : 0;
        int end = start;
        while (end < length && isDigit(plain[end])) {
            end++;
        }
        int digits = end - start;
        if (digits > 1 && plain[start] == '0') {
            return Traits.DIGITS;
        }
        if (end < length) {
            return Double.isInfinite(JavaDoubleParser.parseDouble(plain, 0, length)) ? Traits.TEXT : Traits.FRACTION;
        }
        if (digits > ColumnType.Decimal.MAX_PRECISION || (plus && digits >= SHORTEST_TELEPHONE_NUMBER)) {
            return Traits.DIGITS;
        }
        boolean fits = digits <= ColumnType.Decimal.MAX_NARROW_PRECISION
                || plainValue().toBigInteger().bitLength() < Long.SIZE;
        return fits ? Traits.INTEGER : Traits.HUGE;
    }

    private BigDecimal plainValue() {
        return new BigDecimal(new String(plain, 0, length, UTF_8));
    }

    /// Rounds nothing.
    BigDecimal parseDecimal(Cell number, ColumnType.Decimal type) {
        rewrite(number);
        try {
            BigDecimal value = plainValue().stripTrailingZeros();
            if (value.scale() > type.scale()) {
                throw new BadValueException("has more than " + type.scale() + " digits after the point.");
            }
            if (value.signum() == 0 || (long) value.precision() - value.scale() <= type.precision() - type.scale()) {
                return value.setScale(type.scale());
            }
        } catch (ArithmeticException | NumberFormatException _) {
            // The exponent is beyond an int.
        }
        throw new BadValueException("is out of range.");
    }

    private void rewrite(Cell number) {
        boolean comma = commaMarksDecimals(number);
        if (rewrite(number, comma ? ',' : '.', comma ? '.' : ',')) {
            return;
        }
        throw new BadValueException(
                markShownBy(number) == null
                        ? "is not a number. Correct it, or declare it as String."
                        : "does not have the decimal " + (comma ? "comma" : "point")
                                + " of the file's other numbers. Write them all one way, or declare it as String.");
    }

    private boolean commaMarksDecimals(Cell number) {
        if (mark == DecimalMark.POINT || mark == DecimalMark.COMMA) {
            return mark == DecimalMark.COMMA;
        }
        if (mark == DecimalMark.PROBABLY_POINT && !number.contains(',')) {
            return false;
        }
        DecimalMark shown = markShownBy(number);
        if (shown == DecimalMark.UNKNOWN) {
            throw new AmbiguousValue(
                    "its mark may group thousands or start a fraction, and no other number tells", Option.DECIMAL_MARK);
        }
        return shown == DecimalMark.COMMA;
    }

    /// Writes the plain form, and returns whether the text is a number with these marks.
    private boolean rewrite(Cell text, char decimal, char thousands) {
        if (text.length() > LONGEST) {
            return false;
        }
        field = text;
        at = text.from;
        length = 0;
        copySign();
        int digits = copyWholePart(thousands);
        if (digits >= 0 && skip(decimal)) {
            plain[length++] = '.';
            digits += copyDigits();
        }
        if (digits > 0 && (skip('e') || skip('E'))) {
            plain[length++] = 'e';
            copySign();
            digits = copyDigits();
        }
        return digits > 0 && at == text.to;
    }

    private void copySign() {
        if (!skip('+') && (skip('-') || skip(MINUS_SIGN))) {
            plain[length++] = '-';
        }
    }

    /// Returns how many digits there are, or -1 if they are badly grouped: one mark must part groups of three, except
    /// that India has commas and groups of two before the last.
    private int copyWholePart(char thousands) {
        int digits = copyDigits();
        int markStart = at;
        if (digits == 0 || digits > 3 || plain[length - digits] == '0' || !(skip(thousands) || skipGroupMark())) {
            return digits;
        }
        int markEnd = at;
        int group = copyDigits();
        int usual = group == 2 && digits <= 2 && field.bytes[markStart] == ',' ? 2 : 3;
        while (group == usual && skip(field.bytes, markStart, markEnd)) {
            digits += group;
            group = copyDigits();
        }
        return group == 3 ? digits + group : -1;
    }

    private int copyDigits() {
        int start = at;
        while (at < field.to && isDigit(field.bytes[at])) {
            plain[length++] = field.bytes[at++];
        }
        return at - start;
    }

    private boolean skipGroupMark() {
        for (byte[] groupMark : GROUP_MARK_BYTES) {
            if (skip(groupMark)) {
                return true;
            }
        }
        return false;
    }

    private boolean skip(char character) {
        boolean found = at < field.to && field.bytes[at] == character;
        at += found ? 1 : 0;
        return found;
    }

    private boolean skip(byte[] sequence) {
        return skip(sequence, 0, sequence.length);
    }

    private boolean skip(byte[] sequence, int from, int to) {
        int end = at + to - from;
        boolean found = end <= field.to
                && field.bytes[at] == sequence[from]
                && Arrays.equals(field.bytes, at, end, sequence, from, to);
        at = found ? end : at;
        return found;
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }
}
