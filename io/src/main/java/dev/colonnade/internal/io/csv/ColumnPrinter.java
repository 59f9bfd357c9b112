package dev.colonnade.internal.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.io.Words;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Writes the values of one column as fields.
final class ColumnPrinter {
    /// The characters of numbers, lists, times and the words for them. Any may have been chosen as the delimiter.
    private static final String PUNCTUATION = "+-.:[]";

    private static final int SHORT_SCALE = 4;
    private static final double SHORT_FACTOR = 1e4;
    /// Below this, doubles lie so close that only one number of that scale can round to each.
    private static final double LARGEST_SHORT = 1e11;

    private static final int LEAST_PLAIN_EXPONENT = -4;
    private static final int GREATEST_PLAIN_EXPONENT = 14;
    private static final long SECONDS_PER_DAY = 86_400;
    private static final int MAX_KEPT_FIELDS = 1 << 12;
    private static final int MAX_KEPT_BYTES = 128;

    private final ColumnType type;
    private final Quoting quoting;
    private final char mark;
    private final byte[] nullSpelling;
    /// Whether a value other than text can hold the delimiter.
    private final boolean mayNeedQuotes;

    private byte[] text = new byte[64];
    private @Nullable StringColumn dictionary;
    private byte[] @Nullable [] fields = {};

    /// @param alone whether it is the only column, where an empty field would be a blank line
    ColumnPrinter(Field field, boolean alone, CsvSettings settings, Quoting quoting) {
        if (field.type() instanceof ColumnType.Unsupported) {
            throw new IllegalArgumentException("The column " + ColumnNames.quote(field.name()) + " is " + field.type()
                    + ", which cannot be written as CSV. Leave it out.");
        }
        this.type = field.type();
        this.quoting = quoting;
        this.mark = settings.decimalMark() == DecimalMark.COMMA ? ',' : '.';
        this.nullSpelling = nullSpelling(alone, settings);
        this.mayNeedQuotes = type != ColumnType.Simple.VARCHAR
                && (type instanceof ColumnType.NumberList || (PUNCTUATION + mark).indexOf(quoting.delimiter()) >= 0);
    }

    private byte[] nullSpelling(boolean alone, CsvSettings settings) {
        List<String> named = Objects.requireNonNullElse(settings.nulls(), List.of());
        String spelling = named.isEmpty() ? "" : named.getFirst();
        if (spelling.chars().anyMatch(next -> next == quoting.delimiter() || "\"\r\n".indexOf(next) >= 0)) {
            throw new IllegalArgumentException("Null cannot be written as " + ColumnNames.quote(spelling)
                    + ", which would need quotes. Choose another with " + Option.NULLS + ".");
        }
        if (spelling.isEmpty() && alone) {
            spelling = type == ColumnType.Simple.VARCHAR ? "\\N" : "\"\"";
        }
        return spelling.getBytes(UTF_8);
    }

    void print(Column column, int row, Text target) {
        int start = target.size();
        if (column.isNull(row)) {
            target.append(nullSpelling, 0, nullSpelling.length);
            return;
        }
        printValue(column, row, target);
        if (mayNeedQuotes) {
            byte[] value = target.removeAfter(start);
            if (new Cell().set(value, 0, value.length).contains(quoting.delimiter())) {
                Quoting.appendQuoted(value, value.length, target);
            } else {
                target.append(value, 0, value.length);
            }
        }
    }

    private void printValue(Column column, int row, Text target) {
        switch (column.type()) {
            case BOOLEAN -> target.append(column.bits(row) != 0 ? "true" : "false");
            case BYTE, SHORT, CHAR, INT, LONG ->
                printScaled(column.bits(row), type instanceof ColumnType.Decimal decimal ? decimal.scale() : 0, target);
            case FLOAT -> printShortest(Float.toString(Float.intBitsToFloat((int) column.bits(row))), target);
            case DOUBLE -> printDouble(Double.longBitsToDouble(column.bits(row)), target);
            case DATE -> printDate(column.bits(row), target);
            case TIMESTAMP -> printTimestamp(column.bits(row), 1_000_000, 6, target);
            case TIMESTAMP_NANOS -> printTimestamp(column.bits(row), 1_000_000_000, 9, target);
            case STRING -> printString(column, row, target);
            case OBJECT -> {
                if (column.object(row) instanceof BigDecimal number) {
                    printNumber(number.toPlainString(), target);
                } else {
                    target.append(String.valueOf(column.object(row)).replace("null", "NULL"));
                }
            }
        }
    }

    private void printNumber(String number, Text target) {
        target.append(number.replace('.', mark));
    }

    private void printScaled(long unscaled, int scale, Text target) {
        if (unscaled == Long.MIN_VALUE) {
            printNumber(BigDecimal.valueOf(unscaled, scale).toPlainString(), target);
            return;
        }
        if (unscaled < 0) {
            target.append('-');
        }
        long magnitude = Math.abs(unscaled);
        if (scale == 0) {
            target.appendDigits(magnitude, 1);
            return;
        }
        long one = Math.powExact(10L, scale);
        target.appendDigits(magnitude / one, 1);
        target.append(mark);
        target.appendDigits(magnitude % one, scale);
    }

    /// The fewest digits that give the same double, and always a fraction or an exponent. Most real values have a
    /// short fraction, and are spared the general algorithm.
    private void printDouble(double value, Text target) {
        long unscaled = Math.round(value * SHORT_FACTOR);
        if (Math.abs(value) < LARGEST_SHORT && Double.compare(unscaled / SHORT_FACTOR, value) == 0) {
            int scale = SHORT_SCALE;
            for (; scale > 1 && unscaled % 10 == 0; scale--) {
                unscaled /= 10;
            }
            printScaled(unscaled, scale, target);
        } else {
            printShortest(Double.toString(value), target);
        }
    }

    /// Java gives an exponent to ten million already. Here only numbers below 0.0001, or of 16 digits or
    /// more, keep it.
    private void printShortest(String number, Text target) {
        int at = number.indexOf('E');
        int exponent = at < 0 ? 0 : Integer.parseInt(number, at + 1, number.length(), 10);
        if (at < 0 || exponent < LEAST_PLAIN_EXPONENT || exponent > GREATEST_PLAIN_EXPONENT) {
            printNumber(number, target);
        } else {
            BigDecimal digits = new BigDecimal(number).stripTrailingZeros();
            printNumber(digits.setScale(Math.max(1, digits.scale())).toPlainString(), target);
        }
    }

    private static void printDate(long epochDay, Text target) {
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        if (date.getYear() < 0) {
            target.append('-');
        }
        target.appendDigits(Math.abs(date.getYear()), 4);
        target.append('-');
        target.appendDigits(date.getMonthValue(), 2);
        target.append('-');
        target.appendDigits(date.getDayOfMonth(), 2);
    }

    private void printTimestamp(long ticks, long ticksPerSecond, int fractionDigits, Text target) {
        long seconds = Math.floorDiv(ticks, ticksPerSecond);
        long ofDay = Math.floorMod(seconds, SECONDS_PER_DAY);
        printDate(Math.floorDiv(seconds, SECONDS_PER_DAY), target);
        target.append(' ');
        target.appendDigits(ofDay / 3_600, 2);
        target.append(':');
        target.appendDigits(ofDay / 60 % 60, 2);
        target.append(':');
        target.appendDigits(ofDay % 60, 2);
        long fraction = Math.floorMod(ticks, ticksPerSecond);
        if (fraction != 0) {
            int digits = fractionDigits;
            for (; fraction % 10 == 0; digits--) {
                fraction /= 10;
            }
            target.append('.');
            target.appendDigits(fraction, digits);
        }
        if (type == ColumnType.Simple.TIMESTAMPTZ || type == ColumnType.Simple.TIMESTAMPTZ_NS) {
            target.append("+00");
        }
    }

    private void printString(Column column, int row, Text target) {
        if (!(column instanceof DictionaryColumn coded)) {
            printText((StringColumn) column, row, target);
        } else if (coded.entries().length() <= MAX_KEPT_FIELDS
                && coded.entries().longest() <= MAX_KEPT_BYTES) {
            byte[] field = fieldOf(coded.entries(), coded.code(row), target);
            target.append(field, 0, field.length);
        } else {
            printText(coded.entries(), coded.code(row), target);
        }
    }

    /// Telling whether text needs quotes takes far longer than copying it, so it is done once for each entry.
    private byte[] fieldOf(StringColumn entries, int code, Text scratch) {
        if (!entries.equals(dictionary)) {
            dictionary = entries;
            fields = new byte[entries.length()][];
        }
        byte[] field = fields[code];
        if (field == null) {
            int start = scratch.size();
            printText(entries, code, scratch);
            fields[code] = field = scratch.removeAfter(start);
        }
        return field;
    }

    private void printText(StringColumn strings, int index, Text target) {
        int length = strings.byteLength(index);
        if (text.length < length) {
            text = new byte[Math.max(length, 2 * text.length)];
        }
        OffHeap.copy(strings.address(index), text, 0, length);
        if (Words.hasSurrogate(text, length)) {
            byte[] valid = strings.object(index).getBytes(UTF_8);
            quoting.appendText(valid, valid.length, target);
        } else {
            quoting.appendText(text, length, target);
        }
    }
}
