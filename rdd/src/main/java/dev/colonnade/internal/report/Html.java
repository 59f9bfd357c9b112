package dev.colonnade.internal.report;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/// Text and numbers as a page shows them.
final class Html {
    private static final List<String> COLOURS =
            List.of("#2f6db5", "#c9691a", "#2f8a5b", "#9b4fa8", "#b8403f", "#22808a", "#80722a");

    private Html() {}

    /// Formats a template. A string argument is escaped, unless it is [Markup].
    static Markup of(String template, Object... arguments) {
        return new Markup(String.format(
                Locale.ROOT,
                template,
                Stream.of(arguments)
                        .map(argument -> argument instanceof String text ? escape(text) : argument)
                        .toArray()));
    }

    record Markup(String text) {
        @Override
        public String toString() {
            return text;
        }
    }

    static Markup join(Stream<Markup> parts) {
        return new Markup(parts.map(Markup::text).collect(joining("\n")));
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    static String colour(int stage) {
        return COLOURS.get(stage % COLOURS.size());
    }

    static String time(Instant start, Instant end) {
        double millis = Duration.between(start, end).toNanos() / 1e6;
        return millis < 1_000
                ? String.format(Locale.ROOT, "%.1f ms", millis)
                : String.format(Locale.ROOT, "%.2f s", millis / 1_000);
    }

    static String bytes(long bytes) {
        int unit = Math.min(4, (int) (Math.log10(Math.max(1.0, (double) bytes)) / 3));
        return unit == 0
                ? bytes + " B"
                : String.format(Locale.ROOT, "%.1f %cB", bytes / Math.pow(1_000, unit), "kMGT".charAt(unit - 1));
    }
}
