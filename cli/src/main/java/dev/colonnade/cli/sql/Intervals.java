package dev.colonnade.cli.sql;

import static java.util.Objects.requireNonNull;

import dev.colonnade.Col;
import dev.colonnade.ColonnadeException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.IntervalExpression;

/// Translates adding an `INTERVAL` to a date or time. No column can hold an interval, so that is all that one can do.
final class Intervals {
    private static final Pattern AMOUNT = Pattern.compile("\\G\\s*([-+]?\\d{1,18})\\s*([a-z]+)\\s*");

    /// The order in which the parts of an interval apply, which matters at the end of a month.
    private static final List<Map<String, Integer>> UNITS = List.of(
            Map.of("year", 12, "quarter", 3, "month", 1),
            Map.of("week", 7, "day", 1),
            Map.of("hour", 3600, "minute", 60, "second", 1));

    private static final List<String> BASE_UNITS = List.of("month", "day", "second");

    private Intervals() {}

    /// As in DuckDB, a date becomes a timestamp.
    static Col shift(Col time, IntervalExpression interval, boolean isBackwards, Expressions expressions) {
        Map<String, Col> amounts = amounts(interval, expressions);
        Col result = time;
        for (int level = 0; level < UNITS.size(); level++) {
            Map<String, Integer> sizes = UNITS.get(level);
            List<Col> parts = amounts.keySet().stream()
                    .filter(sizes::containsKey)
                    .map(unit -> requireNonNull(amounts.get(unit)).times(sizes.get(unit)))
                    .toList();
            if (!parts.isEmpty()) {
                Col total = Operators.balanced("+", parts);
                result = Col.call("date_add", result, isBackwards ? total.negate() : total, BASE_UNITS.get(level));
            }
        }
        return result;
    }

    /// By unit.
    private static Map<String, Col> amounts(IntervalExpression interval, Expressions expressions) {
        String unit = interval.getIntervalQualifier() != null
                ? interval.getIntervalQualifier().toString()
                : Objects.requireNonNullElse(interval.getIntervalType(), "");
        if (interval.getParameter() == null) {
            // JSqlParser reads `INTERVAL (n) DAY` as a call of a function.
            if (interval.getExpression() instanceof Function call
                    && call.getName().equalsIgnoreCase("interval")
                    && Queries.orNone(call.getParameters()).size() == 1) {
                return Map.of(unit(unit), expressions.of(call.getParameters().getFirst()));
            }
            throw malformed(interval);
        }
        String text = (Identifiers.of(interval.getParameter()) + " " + unit).toLowerCase(Locale.ROOT);
        Map<String, Col> amounts = new LinkedHashMap<>();
        int end = 0;
        for (Matcher amount = AMOUNT.matcher(text); amount.find(); end = amount.end()) {
            amounts.merge(unit(amount.group(2)), Col.lit(Long.valueOf(amount.group(1))), Col::plus);
        }
        if (end < text.length()) {
            throw malformed(interval);
        }
        return amounts;
    }

    private static String unit(String written) {
        String unit = written.toLowerCase(Locale.ROOT).replaceFirst("s$", "");
        if (UNITS.stream().noneMatch(sizes -> sizes.containsKey(unit))) {
            throw Sql.mistake(
                    "An INTERVAL counts years, quarters, months, weeks, days, hours, minutes or seconds, not '"
                            + written + "'.");
        }
        return unit;
    }

    private static ColonnadeException malformed(IntervalExpression interval) {
        return Sql.mistake(
                interval
                        + " is not supported. Write whole numbers, as in INTERVAL 3 DAY, INTERVAL (n) DAY or INTERVAL '1 year 2 months'.");
    }
}
