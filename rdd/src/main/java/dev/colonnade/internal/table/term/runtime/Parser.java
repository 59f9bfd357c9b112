package dev.colonnade.internal.table.term.runtime;

import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.ColumnType.Decimal;
import dev.colonnade.internal.schema.ColumnType.Simple;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Casts from text. Whether a number fits its type is for the caller to check.
public final class Parser {
    private static final Pattern MOMENT = Pattern.compile("""
            (?<year>-?\\d{2,7}) (?<mark>[-/\\\\\\ ]) (?<month>\\d\\d?) \\k<mark> (?<day>\\d\\d?) (?<bc>\\ \\(BC\\))?
            (?: [T\\s]\\s*+ (?<hour>\\d\\d?) : (?<minute>\\d\\d?) (?: : (?<second>\\d\\d?) (?: \\. (?<fraction>\\d*+) )? )?
                \\s*+ (?<zone> [-+]\\d\\d[:\\d]*+ | [A-Za-z][-+\\w/]*+ )? )?
            """, Pattern.COMMENTS);

    private Parser() {}

    public static boolean toBoolean(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> true;
            case "false", "f", "no", "n", "0" -> false;
            default -> throw new Refusal();
        };
    }

    public static long toInteger(String text) {
        String trimmed = text.trim();
        if (trimmed.length() > 2 && trimmed.charAt(0) == '0' && "xXbB".indexOf(trimmed.charAt(1)) >= 0) {
            return withRadix(trimmed.substring(2), "xX".indexOf(trimmed.charAt(1)) >= 0 ? 16 : 2);
        }
        String number = plainNumber(trimmed);
        boolean whole = number.indexOf('.') < 0 && number.indexOf('e') < 0 && number.indexOf('E') < 0;
        return whole ? Long.parseLong(number) : toDecimal(number, 0).longValueExact();
    }

    private static long withRadix(String digits, int radix) {
        if (!digits.chars().allMatch(HexFormat::isHexDigit)) {
            throw new Refusal();
        }
        return Long.parseLong(digits, radix);
    }

    public static BigDecimal toDecimal(String text, int scale) {
        var number = new BigDecimal(plainNumber(text.trim()));
        // Rescaling takes as long as the exponent is large.
        long wholeDigits = (long) number.precision() - number.scale();
        if (number.signum() == 0 || wholeDigits < -scale) {
            return BigDecimal.valueOf(0, scale);
        }
        if (wholeDigits > Decimal.MAX_PRECISION) {
            throw new Refusal();
        }
        return number.setScale(scale, RoundingMode.HALF_UP);
    }

    public static double toDouble(String text) {
        return Double.parseDouble(real(text.trim()));
    }

    public static float toFloat(String text) {
        return Float.parseFloat(real(text.trim()));
    }

    /// The text as Java spells it.
    private static String real(String text) {
        if (text.isEmpty() || !Character.isLetter(text.charAt(text.length() - 1))) {
            return plainNumber(text);
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "inf", "+inf", "infinity", "+infinity" -> "Infinity";
            case "-inf", "-infinity" -> "-Infinity";
            case "nan", "+nan", "-nan" -> "NaN";
            default -> throw new Refusal();
        };
    }

    /// Drops underscores between digits, and refuses what only Java takes: suffixes, and other scripts' digits.
    private static String plainNumber(String text) {
        for (int at = 0; at < text.length(); at++) {
            char unit = text.charAt(at);
            boolean separates = unit == '_' && isDigit(text, at - 1) && isDigit(text, at + 1);
            if (!isDigit(text, at) && !separates && "+-.eE".indexOf(unit) < 0) {
                throw new Refusal();
            }
        }
        return text.replace("_", "");
    }

    static boolean isDigit(String text, int at) {
        return at >= 0 && at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }

    /// The days of a date, or the ticks of a timestamp. Only a type with a time zone heeds one in the text.
    public static long toTime(String text, ColumnType type) {
        Matcher parts = MOMENT.matcher(text.trim());
        if (!parts.matches()) {
            throw new Refusal();
        }
        int year = number(parts, "year");
        var date =
                LocalDate.of(parts.group("bc") == null ? year : 1 - year, number(parts, "month"), number(parts, "day"));
        LocalDateTime time = date.atStartOfDay().plus(timeOfDay(parts));
        ZoneId zone = parts.group("zone") == null ? ZoneOffset.UTC : ZoneId.of(parts.group("zone"));
        if (type == Simple.DATE) {
            return Math.toIntExact(date.toEpochDay());
        }
        boolean zoned = type.shape().javaClass() == Instant.class;
        return Ticks.of(type, time.atZone(zoned ? zone : ZoneOffset.UTC).toInstant());
    }

    private static Duration timeOfDay(Matcher parts) {
        int minute = number(parts, "minute");
        int second = number(parts, "second");
        String nanos = (Objects.toString(parts.group("fraction"), "") + "000000000").substring(0, 9);
        Duration time = Duration.ofHours(number(parts, "hour"))
                .plusMinutes(minute)
                .plusSeconds(second)
                .plusNanos(Integer.parseInt(nanos));
        if (minute > 59 || second > 59 || time.compareTo(Duration.ofDays(1)) > 0) {
            throw new Refusal();
        }
        return time;
    }

    private static int number(Matcher parts, String group) {
        return Integer.parseInt(Objects.toString(parts.group(group), "0"));
    }
}
