package dev.colonnade.internal.io;

import dev.colonnade.internal.column.Utf8;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// What is known of a column's values in some rows, without reading them.
///
/// @param min no value is smaller, or null if that is unknown. Text may be its UTF-8, cut off anywhere.
/// @param max no value but NaN is greater, or null if that is unknown
public record Bounds(
        @Nullable Object min, @Nullable Object max, boolean mayHaveValues, boolean mayHaveNulls, boolean mayHaveNaN) {
    public static final Bounds UNKNOWN = new Bounds(null, null, true, true, true);

    /// Every row has this value.
    public static Bounds of(@Nullable Object value) {
        return new Bounds(value, value, value != null, value == null, false);
    }

    public boolean mayMeet(Condition condition) {
        return switch (condition) {
            case Condition.IsNull _ -> mayHaveNulls;
            case Condition.Between range ->
                mayHaveValues
                        && ((mayHaveNaN && admitsNaN(range.high()))
                                || (inOrder(range.low(), max) && inOrder(min, range.high())));
        };
    }

    private static boolean admitsNaN(@Nullable Object high) {
        return high == null || (high instanceof Number number && Double.isNaN(number.doubleValue()));
    }

    /// Whether the first is not above the second, or either is unknown. They may be of types that [Widening] joins.
    public static boolean inOrder(@Nullable Object first, @Nullable Object second) {
        return first == null || second == null || compare(first, second) <= 0;
    }

    private static int compare(Object left, Object right) {
        return switch (left) {
            case Boolean flag -> flag.compareTo((Boolean) right);
            // Adding zero makes the two zeros one.
            case Number number
            when isFloating(left) || isFloating(right) ->
                Double.compare(number.doubleValue() + 0.0, ((Number) right).doubleValue() + 0.0);
            case Number _ -> exact(left).compareTo(exact(right));
            case String _, byte[] _ -> Arrays.compareUnsigned(bytes(left), bytes(right));
            default -> instant(left).compareTo(instant(right));
        };
    }

    private static boolean isFloating(Object number) {
        return number instanceof Double || number instanceof Float;
    }

    private static BigDecimal exact(Object number) {
        return number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(((Number) number).longValue());
    }

    private static byte[] bytes(Object text) {
        return text instanceof String string ? Utf8.encode(string) : (byte[]) text;
    }

    private static Instant instant(Object time) {
        return switch (time) {
            case LocalDate date -> date.atStartOfDay().toInstant(ZoneOffset.UTC);
            case LocalDateTime local -> local.toInstant(ZoneOffset.UTC);
            default -> (Instant) time;
        };
    }
}
