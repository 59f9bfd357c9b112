package dev.colonnade.internal.io.csv;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/// The first rows of a file under one delimiter, and the table that they seem to hold.
final class FirstRows {
    private static final int TRAITS_OF_DATA = Traits.BOOLEAN | Traits.NUMBERS | Traits.TIMES;

    /// What the values below a row say that it holds.
    private enum Content {
        NAMES,
        DATA,
        UNKNOWN
    }

    private final char delimiter;
    private final List<Row> rows;
    private final CsvSettings settings;
    private final Classifier classifier = new Classifier();
    private final Predicate<Cell> isNull;
    private final boolean quotesMarkText;
    /// The index of the table's first row.
    private final int top;

    /// @param rows at least one
    FirstRows(char delimiter, List<Row> rows, CsvSettings settings) {
        this.delimiter = delimiter;
        this.rows = rows;
        this.settings = settings;
        this.isNull = Nulls.amongValues(settings).matcher();
        this.quotesMarkText = hasOnlyNeededQuotes();
        this.top = settings.skipLines() == null ? findTop() : 0;
    }

    private boolean hasOnlyNeededQuotes() {
        List<String> nulls = Objects.requireNonNullElse(settings.nulls(), List.of());
        for (Row row : rows) {
            for (Row.Value value : row.values()) {
                if (value.quoted()
                        && value.text().indexOf(delimiter) < 0
                        && !nulls.contains(value.text())
                        && !classifier.needsQuotes(value.cell())) {
                    return false;
                }
            }
        }
        return true;
    }

    /// Skips a title, but no row that is more likely a header of the wrong width, whose fault must be reported.
    private int findTop() {
        int comments = (int) rows.stream().takeWhile(Row::isComment).count();
        if (comments > 0
                && comments < rows.size()
                && rows.get(comments).width() > 1
                && content(comments) == Content.NAMES) {
            return comments;
        }
        int first = firstOfCommonestWidth();
        if (groupsNames(first)) {
            return first + 1;
        }
        if (first == 0 || Boolean.FALSE.equals(settings.header())) {
            return first;
        }
        Row above = rows.get(first - 1);
        int width = rows.get(first).width();
        boolean isTitle = switch (content(first)) {
            case NAMES -> true;
            case DATA -> above.isLone() && above.width() != width;
            case UNKNOWN -> above.looksLikeATitle() || 2 * above.width() <= width;
        };
        return isTitle ? first : first - 1;
    }

    /// Whether a row has gaps, as merged cells leave, and the next has nothing but names.
    private boolean groupsNames(int index) {
        return index + 1 < rows.size()
                && rows.get(index).texts().lastIndexOf("") > 0
                && rows.get(index + 1).width() == rows.get(index).width()
                && rows.get(index + 1).values().stream().allMatch(value -> Traits.any(traits(value), Traits.WORDS))
                && content(index + 1) == Content.NAMES;
    }

    private int firstOfCommonestWidth() {
        int titles = 0;
        while (titles < rows.size() && rows.get(titles).looksLikeATitle()) {
            titles++;
        }
        int first = titles;
        for (int index = titles; index < rows.size(); index++) {
            first = rowsLike(index) > rowsLike(first) ? index : first;
        }
        if (first == rows.size() || rows.get(first).width() == 1) {
            return 0;
        }
        return rowsLike(first) > 1 || content(first) == Content.NAMES ? first : 0;
    }

    /// How many rows from one on are as wide as it.
    private int rowsLike(int index) {
        int count = 0;
        for (Row row : rows.subList(index, rows.size())) {
            count += row.width() == rows.get(index).width() ? 1 : 0;
        }
        return count;
    }

    /// Text above values is a name. Otherwise values above others of their kind are data, unless they are years.
    private Content content(int index) {
        List<Row.Value> values = rows.get(index).values();
        List<String> data = new ArrayList<>();
        for (int column = 0; column < values.size(); column++) {
            int own = traits(values.get(column));
            int below = traitsBelow(index, column);
            if (own != 0 && below != 0 && !Traits.any(below, Traits.WORDS) && !areAlike(own, below)) {
                return Content.NAMES;
            }
            if (Traits.any(own, TRAITS_OF_DATA) && !Traits.any(below, Traits.WORDS)) {
                data.add(values.get(column).text());
            }
        }
        return data.isEmpty() ? Content.UNKNOWN : areYears(data) ? Content.NAMES : Content.DATA;
    }

    private static boolean areAlike(int one, int other) {
        return IntStream.of(Traits.BOOLEAN, Traits.NUMBERS, Traits.TIMES)
                .anyMatch(kind -> Traits.any(one, kind) && Traits.any(other, kind));
    }

    /// Whether texts are two or more years that follow each other.
    private static boolean areYears(List<String> texts) {
        if (texts.size() < 2 || !texts.getFirst().matches("(19|20)[0-9]{2}")) {
            return false;
        }
        int first = Integer.parseInt(texts.getFirst());
        return IntStream.range(0, texts.size()).allMatch(at -> texts.get(at).equals(Integer.toString(first + at)));
    }

    private int traitsBelow(int index, int column) {
        int traits = 0;
        for (int below = index + 1; below < rows.size() && !Traits.any(traits, Traits.WORDS); below++) {
            Row row = rows.get(below);
            traits |=
                    row.width() == rows.get(index).width() ? traits(row.values().get(column)) : 0;
        }
        return traits;
    }

    private int traits(Row.Value value) {
        Cell cell = value.cell().trim();
        if (isNull.test(cell)) {
            return 0;
        }
        return value.quoted() && quotesMarkText && value.text().indexOf(delimiter) < 0
                ? Traits.TEXT
                : classifier.traits(cell);
    }

    /// Orders delimiters, the likeliest last: one that makes a table of more rows, of more values, and of more columns.
    static Comparator<FirstRows> likelihood() {
        return Comparator.comparing(FirstRows::isConvincing)
                .thenComparingInt(reading -> reading.rowsLike(reading.top))
                .thenComparingDouble(FirstRows::shareOfData)
                .thenComparingInt(reading -> reading.top().width());
    }

    /// A single column convinces only if it holds numbers or the like, whose commas part nothing.
    private boolean isConvincing() {
        if (top().width() > 1) {
            return true;
        }
        int below = traitsBelow(top, 0);
        return content(top) == Content.NAMES && rowsLike(top) == rows.size() && !Traits.any(below, Traits.WORDS);
    }

    private double shareOfData() {
        Row last = rows.getLast();
        long data = last.values().stream()
                .filter(value -> Traits.any(traits(value), TRAITS_OF_DATA))
                .count();
        return (double) data / last.width();
    }

    List<Row> rows() {
        return rows;
    }

    Row top() {
        return rows.get(top);
    }

    /// The header of the table as it seems, or as the settings say.
    Header header() {
        boolean named = settings.header() == null ? content(top) != Content.DATA : settings.header();
        if (named) {
            return headerIn(top());
        }
        List<String> names = Header.filled(Collections.nCopies(top().width(), ""));
        return new Header(delimiter, names, areIndented(top), quotes(), top().start());
    }

    Header headerIn(Row row) {
        boolean padded = row.values().stream().anyMatch(Row.Value::padded) || areIndented(rows.indexOf(row) + 1);
        return new Header(delimiter, Header.filled(row.texts()), padded, quotes(), row.end());
    }

    private Header.Quotes quotes() {
        if (quotesMarkText) {
            return Header.Quotes.NEEDED;
        }
        boolean all =
                rows.stream().skip(top).flatMap(row -> row.values().stream()).allMatch(Row.Value::quoted);
        return all ? Header.Quotes.EVERYWHERE : Header.Quotes.HABITUAL;
    }

    /// Whether a space follows every delimiter that has a value after it, in the rows from one on.
    private boolean areIndented(int from) {
        boolean any = false;
        for (Row row : rows.subList(from, rows.size())) {
            for (Row.Value value : row.values().subList(1, row.width())) {
                if (!value.indented() && !value.text().isEmpty()) {
                    return false;
                }
                any |= value.indented();
            }
        }
        return any;
    }
}
