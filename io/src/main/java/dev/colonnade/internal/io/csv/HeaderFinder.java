package dev.colonnade.internal.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.colonnade.internal.io.ColumnRequest;
import dev.colonnade.internal.io.InputException;
import dev.colonnade.internal.io.TextInput;
import dev.colonnade.internal.io.TextWindow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Finds a file's delimiter and header. A record's names tell: the header is the first row that has them all, under any
/// usual delimiter, and what lies above it is a title. Without names, the shape of the [FirstRows] does.
final class HeaderFinder {
    static final int MOST_COLUMNS = 100_000;

    /// Where nothing tells them apart, the first wins.
    private static final String DELIMITERS = ",\t|;";

    private static final int MOST_ROWS = 50;
    /// Wide rows are looked at only up to about so many fields, but at least three of them.
    private static final int MOST_FIELDS = 20_000;

    private final TextInput input;
    private final CsvSettings settings;
    private final List<ColumnRequest> requests;
    private String delimiters = DELIMITERS;
    private long start;
    private @Nullable MalformedRecord malformed;

    private HeaderFinder(TextInput input, CsvSettings settings, List<ColumnRequest> requests) {
        this.input = input;
        this.settings = settings;
        this.requests = requests;
        this.start = TextWindow.textStart(input);
    }

    /// The header, which lacks a requested name if no row has them all. Empty for a file of blank lines.
    static Optional<Header> find(TextInput input, CsvSettings settings, List<ColumnRequest> requests) {
        var finder = new HeaderFinder(input, settings, requests);
        finder.skipLines();
        Optional<Header> header = finder.search();
        if (header.isPresent() && String.join("", header.get().names()).contains("\uFFFD")) {
            throw new InputException(TextWindow.place(input, header.get().end() - 1)
                    + ": the header is not valid UTF-8. Name the file's encoding with " + Option.ENCODING + ".");
        }
        return header;
    }

    /// Passes the lines that the settings say, or else one such as `sep=;`, which Excel reads and writes.
    private void skipLines() {
        try (var window = new TextWindow(input, 0)) {
            window.seek(start);
            int end = window.lineEnd(0);
            String line = new String(window.bytes(), 0, Math.min(end, 80), UTF_8).replace("\"", "");
            int lines = Objects.requireNonNullElse(settings.skipLines(), 0);
            if (line.matches("(?i)sep=[\\t\\p{Punct}][\\t,;| ]*")) {
                delimiters = line.substring(4, 5);
                lines = Math.max(1, lines);
            }
            for (; lines > 0 && window.limit() > 0; lines--) {
                int lineEnd = window.seekLineEnd(start, input.end());
                window.seek(window.offsetOf(lineEnd < 0 ? window.limit() : lineEnd));
                boolean twoBytes = window.limit() > 1 && window.bytes()[0] == '\r' && window.bytes()[1] == '\n';
                start = window.offsetOf(Math.min(window.limit(), twoBytes ? 2 : 1));
            }
        }
        if (settings.delimiter() != null) {
            delimiters = settings.delimiter().toString();
        }
    }

    private Optional<Header> search() {
        List<FirstRows> readings = new ArrayList<>();
        for (int index = 0; index < delimiters.length(); index++) {
            List<Row> rows = sample(delimiters.charAt(index));
            if (!rows.isEmpty()) {
                readings.add(new FirstRows(delimiters.charAt(index), rows, settings));
            }
        }
        if (readings.isEmpty() && malformed != null) {
            throw malformed.in(input);
        }
        return named(readings)
                .or(() -> readings.stream().max(FirstRows.likelihood()).map(FirstRows::header));
    }

    /// The first rows under a delimiter, as far as they are well formed under it.
    private List<Row> sample(char delimiter) {
        List<Row> rows = new ArrayList<>();
        try (var scanner = new RecordScanner(input, delimiter)) {
            scanner.seek(start);
            int fields = 0;
            while (rows.size() < (fields < MOST_FIELDS ? MOST_ROWS : 3) && scanner.scan(1, input.end()) > 0) {
                checkColumnCount(scanner);
                rows.add(Row.of(scanner));
                fields += scanner.fieldCount(0);
            }
        } catch (MalformedRecord e) {
            malformed = malformed == null ? e : malformed;
        }
        return rows;
    }

    private void checkColumnCount(RecordScanner scanner) {
        if (scanner.fieldCount(0) > MOST_COLUMNS) {
            throw new InputException(TextWindow.place(input, scanner.offsetOf(0, 0)) + ": the row has "
                    + scanner.fieldCount(0) + " fields, and the limit is " + MOST_COLUMNS
                    + " columns. Check that the file has line breaks, and is CSV.");
        }
    }

    private record Candidate(FirstRows reading, Row row, long matches) {}

    /// The first row with the most requested names, if that is all or several. A lone cell may be a title that happens
    /// to be such a name, so it comes last.
    private Optional<Header> named(List<FirstRows> readings) {
        if (requests.isEmpty() || Boolean.FALSE.equals(settings.header())) {
            return Optional.empty();
        }
        return readings.stream()
                .flatMap(reading ->
                        possibleHeaders(reading).map(row -> new Candidate(reading, row, row.countMatches(requests))))
                .filter(candidate -> candidate.matches >= Math.min(2, requests.size()))
                .min(Comparator.<Candidate>comparingLong(candidate -> -candidate.matches)
                        .thenComparing(candidate -> candidate.row.isLone())
                        .thenComparingLong(candidate -> candidate.row.end())
                        .thenComparingInt(candidate -> -candidate.row.width()))
                .map(candidate -> candidate.reading.headerIn(candidate.row));
    }

    /// A single name can turn up as a value by chance, so it is not looked for below the first row of the table.
    private Stream<Row> possibleHeaders(FirstRows reading) {
        boolean anyRow = requests.size() > 1 && settings.skipLines() == null;
        return reading.rows().stream()
                .filter(row -> anyRow || row.end() <= reading.top().end());
    }
}
