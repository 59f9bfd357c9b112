package dev.colonnade.internal.io.csv;

import dev.colonnade.internal.io.BadValueException;
import java.time.Month;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/// Parses dates and timestamps: ISO 8601, and other spellings where they can be read only one way.
final class TimeParser {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;
    private static final int PARSING = -1;
    private static final int SHORTEST_DATE = "1.2.2024".length();
    private static final List<String> MONTHS = Arrays.stream(Month.values())
            .map(month -> month.name().toLowerCase(Locale.ROOT))
            .toList();

    private final DayOrder order;
    private Cell field = new Cell();
    private int at;
    /// How many digits the last number had.
    private int digits;
    /// The nanoseconds of the last time that lie beyond its microseconds.
    private int nanos;
    /// The [Traits] of the text so far, while [#traits] is looking for them, and otherwise [#PARSING].
    private int shown = PARSING;

    TimeParser(DayOrder order) {
        this.order = order;
    }

    /// The epoch day. A time may follow if it is midnight, as spreadsheets write.
    int parseDate(Cell text) {
        int day = date(text);
        if (at < field.to && (timeOfDay() != 0 || nanos != 0)) {
            throw new BadValueException("has a time of day. Declare it as LocalDateTime or Instant.");
        }
        zoneOffset();
        return day;
    }

    /// Microseconds since 1970: in UTC if the text has an offset, and otherwise as written.
    long parseTimestamp(Cell text) {
        long micros = micros(text);
        if (nanos != 0) {
            throw new BadValueException(
                    "is finer than a microsecond. Round it to six digits, or declare it as String.");
        }
        return micros;
    }

    /// Like [#parseTimestamp], in nanoseconds.
    long parseNanos(Cell text) {
        long micros = micros(text);
        try {
            // Goes by way of the next microsecond, where the product for this one would be too small.
            return micros < 0
                    ? Math.addExact(Math.multiplyExact(micros + 1, 1_000), nanos - 1_000)
                    : Math.addExact(Math.multiplyExact(micros, 1_000), nanos);
        } catch (ArithmeticException _) {
            throw new BadValueException("lies outside the years 1677 to 2262, which nanoseconds reach.");
        }
    }

    private long micros(Cell text) {
        long micros = date(text) * MICROS_PER_DAY;
        return at == field.to ? micros : micros + timeOfDay() - zoneOffset() * MICROS_PER_SECOND;
    }

    /// The [Traits] of a date or a timestamp, or 0 for other text. For a parser whose order is unknown.
    int traits(Cell text) {
        if (text.length() < SHORTEST_DATE || !startsLikeADate(text) || !hasAYear(text)) {
            return 0;
        }
        try {
            shown = Traits.DATE;
            micros(text);
            return shown | (nanos == 0 ? 0 : Traits.NANOS);
        } catch (BadValueException _) {
            return 0;
        } finally {
            shown = PARSING;
        }
    }

    /// This and the next test spare most text an exception.
    private boolean startsLikeADate(Cell text) {
        field = text;
        at = text.from;
        return !isLetter() || monthNameOrZero() != 0;
    }

    /// Whether there are four digits in a row.
    private static boolean hasAYear(Cell text) {
        int run = 0;
        for (int index = text.from; index < text.to && run < 4; index++) {
            run = text.bytes[index] >= '0' && text.bytes[index] <= '9' ? run + 1 : 0;
        }
        return run == 4;
    }

    private static DayOrder orderShownBy(int first, int second) {
        return first > 12 ? DayOrder.DAY_FIRST : second > 12 ? DayOrder.MONTH_FIRST : DayOrder.UNKNOWN;
    }

    private int date(Cell text) {
        field = text;
        at = text.from;
        nanos = 0;
        int first = number();
        return switch (digits) {
            case 0 -> monthNameFirst();
            case 1, 2 -> yearLast(first);
            case 4 -> yearFirst(first);
            case 8 -> compact(first);

            default -> throw notADate();
        };
    }

    /// `20240131`.
    private int compact(int date) {
        return day(date / 10_000, date / 100 % 100, date % 100);
    }

    /// `2024-01-31`, `2024/1/31`, `2024-Jan-31`.
    private int yearFirst(int year) {
        char separator = separator();
        int month = isLetter() ? monthName() : number(1, 2);
        require(skip(separator));
        return day(year, month, number(1, 2));
    }

    /// `January 31, 2024`.
    private int monthNameFirst() {
        int month = monthName();
        separators();
        int day = number(1, 2);
        separators();
        return day(year(), month, day);
    }

    /// `31 Jan 2024`, `31.01.2024`, `31/01/2024`, `1/31/2024`. With points, the day comes first wherever they are used.
    private int yearLast(int first) {
        char separator = separator();
        skip(' ');
        if (isLetter()) {
            int month = monthName();
            separators();
            return day(year(), month, first);
        }
        int second = number(1, 2);
        require(separator != ' ' && skip(separator));
        skip(' ');
        int year = year();
        return separator == '.' || isDayFirst(first, second) ? day(year, second, first) : day(year, first, second);
    }

    private boolean isDayFirst(int first, int second) {
        DayOrder possible = orderShownBy(first, second);
        if (first == second) {
            return true;
        }
        shown |= switch (possible) {
            case DAY_FIRST -> Traits.DAY_FIRST;
            case MONTH_FIRST -> Traits.MONTH_FIRST;
            case UNKNOWN -> Traits.EITHER_ORDER;
        };
        if (order == DayOrder.UNKNOWN && possible == DayOrder.UNKNOWN && shown == PARSING) {
            throw new AmbiguousValue("the day or the month may come first, and no other date tells", Option.DATE_ORDER);
        }
        if (order != DayOrder.UNKNOWN && possible != DayOrder.UNKNOWN && possible != order) {
            throw new BadValueException("does not have its day and month in the order of the file's other dates. "
                    + "Write dates as 2024-01-31, or declare it as String.");
        }
        return (order == DayOrder.UNKNOWN ? possible : order) == DayOrder.DAY_FIRST;
    }

    private int year() {
        int year = number(2, 4);
        if (digits != 4) {
            throw new BadValueException("is ambiguous: its year has no century. Write dates as 2024-01-31.");
        }
        return year;
    }

    private static int day(int year, int month, int day) {
        int days = Days.since1970(year, month, day);
        if (days == Days.INVALID) {
            throw new BadValueException("is not a day of the calendar. Correct it, or declare it as String.");
        }
        return days;
    }

    /// An English name, or at least its first three letters.
    private int monthName() {
        int month = monthNameOrZero();
        require(month != 0);
        return month;
    }

    private int monthNameOrZero() {
        int start = at;
        while (isLetter()) {
            at++;
        }
        for (int month = 0; month < MONTHS.size(); month++) {
            if (at - start >= 3 && field.has(start, MONTHS.get(month), at - start)) {
                return month + 1;
            }
        }
        return 0;
    }

    /// Microseconds since midnight, from `T06:00`, ` 6:00:00.25` or ` 6:00 PM`.
    private long timeOfDay() {
        shown |= Traits.TIME;
        skip(',');
        require(skip('T') || skip(' ') || skip('t'));
        int hour = number(1, 2);
        require(skip(':'));
        int minute = number(2, 2);
        int second = 0;
        long fraction = 0;
        if (skip(':')) {
            second = number(2, 2);
            fraction = skip('.') || skip(',') ? fraction() : 0;
        }
        skip(' ');
        boolean afternoon = skip("pm");
        if (afternoon || skip("am")) {
            require(hour >= 1 && hour <= 12);
            hour = hour % 12 + (afternoon ? 12 : 0);
        }
        require(hour < 24 && minute < 60 && second < 60);
        return ((hour * 60L + minute) * 60 + second) * MICROS_PER_SECOND + fraction;
    }

    private long fraction() {
        require(isDigit());
        int fraction = 0;
        for (int weight = 100_000_000; isDigit(); weight /= 10) {
            int digit = field.bytes[at++] - '0';
            if (weight == 0 && digit != 0) {
                throw new BadValueException("is finer than a nanosecond. Round it, or declare it as String.");
            }
            fraction += digit * weight;
        }
        nanos = fraction % 1_000;
        return fraction / 1_000;
    }

    /// Seconds ahead of UTC, from what ends the text: nothing, `Z`, `UTC`, `+01`, `+0100` or `+01:00`.
    private int zoneOffset() {
        skip(' ');
        shown |= at < field.to ? Traits.ZONE : 0;
        int seconds = 0;
        boolean behind = skip('-');
        if (behind || skip('+')) {
            int number = number(2, 4);
            require(digits != 3);
            int hours = digits == 4 ? number / 100 : number;
            int minutes = digits == 4 ? number % 100 : skip(':') ? number(2, 2) : 0;
            require(hours <= 18 && minutes < 60);
            seconds = 60 * (60 * hours + minutes);
        } else if (at < field.to) {
            require(skip("z") || skip("utc") || skip("gmt"));
        }
        require(at == field.to);
        return behind ? -seconds : seconds;
    }

    private char separator() {
        require(skip('-') || skip('/') || skip('.') || skip(' '));
        return (char) field.bytes[at - 1];
    }

    private void separators() {
        skip(',');
        separator();
        skip(' ');
    }

    private int number(int fewestDigits, int mostDigits) {
        int number = number();
        require(digits >= fewestDigits && digits <= mostDigits);
        return number;
    }

    private int number() {
        int number = 0;
        for (digits = 0; isDigit(); digits++) {
            number = 10 * number + field.bytes[at++] - '0';
        }
        return number;
    }

    private boolean isDigit() {
        return at < field.to && field.bytes[at] >= '0' && field.bytes[at] <= '9';
    }

    private boolean isLetter() {
        return at < field.to && Character.isLetter(field.bytes[at] & 0xFF);
    }

    private boolean skip(char character) {
        boolean found = at < field.to && field.bytes[at] == character;
        at += found ? 1 : 0;
        return found;
    }

    private boolean skip(String word) {
        boolean found = field.has(at, word, word.length());
        at += found ? word.length() : 0;
        return found;
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw notADate();
        }
    }

    private static BadValueException notADate() {
        return new BadValueException(
                "is not a date or time. Write it as 2024-01-31 or 2024-01-31T18:30:00, or declare it as String.");
    }
}
