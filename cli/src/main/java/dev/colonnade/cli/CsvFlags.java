package dev.colonnade.cli;

import static java.util.Objects.requireNonNull;

import dev.colonnade.ColonnadeException;
import dev.colonnade.CsvOptions;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// The flags for reading CSV, one for each of [CsvOptions].
final class CsvFlags {
    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            description = "What stands between fields. A tab is 'tab' or '\\t'.")
    private @Nullable String delimiter;

    @Option(names = "--header", negatable = true, description = "Whether the first row names the columns.")
    private @Nullable Boolean header;

    @Option(
            names = "--skip-lines",
            paramLabel = "N",
            converter = Counts.ZeroOrMore.class,
            description = "How many lines lie above the table.")
    private @Nullable Integer skipLines;

    @Option(names = "--encoding", paramLabel = "NAME", description = "In place of UTF-8, such as windows-1252.")
    private @Nullable String encoding;

    @Option(names = "--decimal-mark", paramLabel = "CHAR", description = "A point or a comma.")
    private @Nullable Character decimalMark;

    @Option(
            names = "--date-order",
            paramLabel = "ORDER",
            description = "day-first or month-first, for dates such as 01/02/2024.")
    private @Nullable String dateOrder;

    @Option(
            names = "--null",
            paramLabel = "TEXT",
            description = "A spelling of null, in place of the usual ones. May be repeated.")
    private List<String> nulls = new ArrayList<>();

    @Option(
            names = "--type",
            paramLabel = "COLUMN=TYPE",
            description = "A column's type, such as zip=VARCHAR. May be repeated.")
    private Map<String, String> types = new LinkedHashMap<>();

    @Option(names = "--skip-bad-rows", description = "Leaves out and counts rows that cannot be read.")
    private boolean skipBadRows;

    /// @throws ColonnadeException if a flag has a value that it cannot have
    CsvOptions options() {
        try {
            CsvOptions options = CsvOptions.defaults().withSkipBadRows(skipBadRows);
            options = delimiter == null ? options : options.withDelimiter(delimiter(delimiter));
            options = header == null ? options : options.withHeader(header);
            options = skipLines == null ? options : options.withSkipLines(skipLines);
            options = encoding == null ? options : options.withEncoding(charset(encoding));
            options = decimalMark == null ? options : options.withDecimalMark(decimalMark);
            options = dateOrder == null ? options : options.withDateOrder(dateOrder(dateOrder));
            options = nulls.isEmpty() ? options : options.withNulls(nulls.toArray(String[]::new));
            for (Map.Entry<String, String> type : types.entrySet()) {
                options = options.withType(type.getKey(), type.getValue());
            }
            return options;
        } catch (IllegalArgumentException e) {
            throw new ColonnadeException(requireNonNull(e.getMessage()), null);
        }
    }

    private static char delimiter(String text) {
        if (text.equals("tab") || text.equals("\\t")) {
            return '\t';
        }
        if (text.length() != 1) {
            throw new IllegalArgumentException("--delimiter takes one character or 'tab', not '" + text + "'.");
        }
        return text.charAt(0);
    }

    private static Charset charset(String name) {
        Charset charset = Charset.forName(name, null);
        if (charset == null) {
            throw new IllegalArgumentException(
                    "There is no encoding '" + name + "'. Common ones are windows-1252, ISO-8859-1 and UTF-16.");
        }
        return charset;
    }

    private static CsvOptions.DateOrder dateOrder(String text) {
        return switch (text) {
            case "day-first" -> CsvOptions.DateOrder.DAY_FIRST;
            case "month-first" -> CsvOptions.DateOrder.MONTH_FIRST;
            default ->
                throw new IllegalArgumentException("--date-order takes day-first or month-first, not '" + text + "'.");
        };
    }
}
