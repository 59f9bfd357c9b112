package dev.colonnade.internal.table.term.runtime;

import static java.util.stream.Collectors.joining;

import dev.colonnade.internal.expr.Bits;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.ColumnType.Decimal;
import dev.colonnade.internal.schema.ColumnType.NumberList;
import dev.colonnade.internal.schema.ColumnType.Simple;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;

/// Values as text, the way that DuckDB prints them.
public final class Printer {
    private static final int LEAST_PLAIN_EXPONENT = -4;
    private static final int GREATEST_PLAIN_EXPONENT = 15;

    private Printer() {}

    public static String ofBits(ColumnType type, long bits) {
        if (type instanceof Decimal decimal) {
            return ofObject(type, BigDecimal.valueOf(bits, decimal.scale()));
        }
        return switch ((Simple) type) {
            case BOOLEAN -> Boolean.toString(bits != 0);
            case FLOAT -> real(Bits.toFloat(bits), Float.toString(Bits.toFloat(bits)));
            case DOUBLE -> real(Bits.toDouble(bits), Double.toString(Bits.toDouble(bits)));
            case DATE -> date(LocalDate.ofEpochDay(bits));
            case TIMESTAMP, TIMESTAMP_NS -> timestamp(Ticks.toDateTime(type, bits));
            case TIMESTAMPTZ, TIMESTAMPTZ_NS -> timestamp(Ticks.toDateTime(type, bits)) + "+00";
            default -> Long.toString(bits);
        };
    }

    public static String ofObject(ColumnType type, Object value) {
        return switch (type) {
            case Decimal decimal -> {
                String text = ((BigDecimal) value).toPlainString();
                yield decimal.precision() == decimal.scale() ? text.replace("0.", ".") : text;
            }
            case NumberList(Simple element) ->
                ((List<?>) value)
                        .stream()
                                .map(each -> each == null ? "NULL" : ofBits(element, Bits.unbox(each)))
                                .collect(joining(", ", "[", "]"));
            default -> value.toString();
        };
    }

    /// @param shortest as Java prints the value
    private static String real(double value, String shortest) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "nan" : value < 0 ? "-inf" : "inf";
        }
        if (shortest.indexOf('E') < 0) {
            return shortest;
        }
        BigDecimal digits = new BigDecimal(shortest).stripTrailingZeros();
        int exponent = digits.precision() - digits.scale() - 1;
        if (exponent >= LEAST_PLAIN_EXPONENT && exponent <= GREATEST_PLAIN_EXPONENT) {
            return digits.toPlainString() + (digits.scale() > 0 ? "" : ".0");
        }
        return digits.scaleByPowerOfTen(-exponent).toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + padded(Math.abs(exponent), 2);
    }

    private static String date(LocalDate date) {
        int year = date.getYear();
        return padded(year > 0 ? year : 1 - year, 4) + "-" + padded(date.getMonthValue(), 2) + "-"
                + padded(date.getDayOfMonth(), 2) + (year > 0 ? "" : " (BC)");
    }

    private static String timestamp(LocalDateTime time) {
        String fraction = time.getNano() == 0
                ? ""
                : BigDecimal.valueOf(time.getNano(), 9)
                        .stripTrailingZeros()
                        .toPlainString()
                        .substring(1);
        return date(time.toLocalDate()) + " " + padded(time.getHour(), 2) + ":" + padded(time.getMinute(), 2) + ":"
                + padded(time.getSecond(), 2) + fraction;
    }

    static String padded(long number, int width) {
        String digits = Long.toString(number);
        return number < 0 || digits.length() >= width ? digits : "0".repeat(width - digits.length()) + digits;
    }
}
