package dev.colonnade.internal.table.term.runtime;

import static java.time.temporal.ChronoField.AMPM_OF_DAY;
import static java.time.temporal.ChronoField.CLOCK_HOUR_OF_AMPM;
import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.DAY_OF_WEEK;
import static java.time.temporal.ChronoField.DAY_OF_YEAR;
import static java.time.temporal.ChronoField.HOUR_OF_DAY;
import static java.time.temporal.ChronoField.MINUTE_OF_HOUR;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;
import static java.time.temporal.ChronoField.OFFSET_SECONDS;
import static java.time.temporal.ChronoField.SECOND_OF_MINUTE;
import static java.time.temporal.ChronoField.YEAR;

import dev.colonnade.internal.schema.ColumnType;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A format of `strftime` or `strptime`, in English.
public final class TimeFormat {
    private static final Pattern PIECE = Pattern.compile("%(-?)(.?)|[^%]+", Pattern.DOTALL);
    private static final Pattern ADJACENT_NUMBERS = Pattern.compile("(%[YymdjHIMS]){2}");

    private final DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    private final Set<TemporalField> fields = new HashSet<>();
    private final boolean parses;
    private final boolean hasAdjacentNumbers;
    private final DateTimeFormatter formatter;

    /// @throws IllegalArgumentException if it has an unknown specifier
    public TimeFormat(String format, boolean parses) {
        this.parses = parses;
        this.hasAdjacentNumbers = ADJACENT_NUMBERS.matcher(format).find();
        append(parses ? format.trim() : format);
        if (parses) {
            Map.of(YEAR, 1900, MONTH_OF_YEAR, 1, DAY_OF_MONTH, 1).forEach((field, value) -> {
                if (field == YEAR || !fields.contains(DAY_OF_YEAR)) {
                    builder.parseDefaulting(field, value);
                }
            });
            builder.parseDefaulting(fields.contains(CLOCK_HOUR_OF_AMPM) ? AMPM_OF_DAY : HOUR_OF_DAY, 0)
                    .parseDefaulting(MINUTE_OF_HOUR, 0)
                    .parseDefaulting(SECOND_OF_MINUTE, 0)
                    .parseDefaulting(OFFSET_SECONDS, 0);
        }
        this.formatter = builder.toFormatter(Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);
    }

    private void append(String format) {
        for (Matcher piece = PIECE.matcher(format); piece.find(); ) {
            if (piece.group(2) == null) {
                builder.appendLiteral(piece.group());
            } else {
                specifier(piece.group(2), piece.group(1).isEmpty());
            }
        }
    }

    private void specifier(String letter, boolean padded) {
        switch (letter) {
            case "Y" -> number(YEAR, 4, true);
            case "G" -> number(IsoFields.WEEK_BASED_YEAR, 4, true);
            case "y" -> builder.appendValueReduced(YEAR, 2, 2, 1969);
            case "m" -> number(MONTH_OF_YEAR, 2, padded);
            case "d" -> number(DAY_OF_MONTH, 2, padded);
            case "j" -> number(DAY_OF_YEAR, 3, padded);
            case "V" -> number(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2, padded);
            case "U" -> number(WeekFields.of(DayOfWeek.SUNDAY, 7).weekOfYear(), 2, padded);
            case "W" -> number(WeekFields.of(DayOfWeek.MONDAY, 7).weekOfYear(), 2, padded);
            case "u" -> number(DAY_OF_WEEK, 1, padded);
            case "w" -> names(DAY_OF_WEEK, day -> Integer.toString(day % 7));
            case "H" -> number(HOUR_OF_DAY, 2, padded);
            case "I" -> number(CLOCK_HOUR_OF_AMPM, 2, padded);
            case "M" -> number(MINUTE_OF_HOUR, 2, padded);
            case "S" -> number(SECOND_OF_MINUTE, 2, padded);
            case "g" -> builder.appendFraction(NANO_OF_SECOND, parses ? 1 : 3, 3, false);
            case "f" -> builder.appendFraction(NANO_OF_SECOND, parses ? 1 : 6, 6, false);
            case "n" -> builder.appendFraction(NANO_OF_SECOND, parses ? 1 : 9, 9, false);
            case "p" -> names(AMPM_OF_DAY, half -> half == 0 ? "AM" : "PM");
            case "a", "A" -> names(DAY_OF_WEEK, day -> english(DayOfWeek.of(day), letter.equals("A")));
            case "b", "h", "B" -> names(MONTH_OF_YEAR, month -> english(Month.of(month), letter.equals("B")));
            case "z" -> {
                fields.add(OFFSET_SECONDS);
                builder.appendPattern(parses ? "[xxx][x]" : "x");
            }
            case "c" -> append("%x %X");
            case "x" -> append("%Y-%m-%d");
            case "X", "T" -> append("%H:%M:%S");
            case "%" -> builder.appendLiteral('%');
            default -> throw new IllegalArgumentException("There is no specifier %" + letter);
        }
    }

    /// In parsing, a number may lack its leading zeros unless it touches another.
    private void number(TemporalField field, int width, boolean padded) {
        fields.add(field);
        if (parses && hasAdjacentNumbers) {
            builder.appendValue(field, width);
        } else if (parses) {
            builder.appendValue(field, 1, width, SignStyle.NOT_NEGATIVE);
        } else {
            builder.appendValue(field, padded ? width : 1, 10, SignStyle.NORMAL);
        }
    }

    private void names(ChronoField field, IntFunction<String> name) {
        Map<Long, String> names = new HashMap<>();
        for (long value = field.range().getMinimum(); value <= field.range().getMaximum(); value++) {
            names.put(value, name.apply((int) value));
        }
        builder.appendText(field, names);
    }

    private static String english(Enum<?> constant, boolean full) {
        String name = full ? constant.name() : constant.name().substring(0, 3);
        return name.charAt(0) + name.substring(1).toLowerCase(Locale.ROOT);
    }

    public boolean hasZone() {
        return fields.contains(OFFSET_SECONDS);
    }

    public String print(ColumnType type, long value) {
        LocalDateTime time = type == ColumnType.Simple.DATE
                ? LocalDate.ofEpochDay(value).atStartOfDay()
                : Ticks.toDateTime(type, value);
        return formatter.format(time.atOffset(ZoneOffset.UTC));
    }

    /// Microseconds since the epoch.
    public long parse(String text) {
        return Ticks.of(
                ColumnType.Simple.TIMESTAMP,
                OffsetDateTime.parse(text.trim(), formatter).toInstant());
    }
}
