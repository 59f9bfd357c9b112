package dev.colonnade.internal.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// Which fields of a column are null. An empty one without quotes always is.
///
/// @param usual whether the spellings of [Cell#spellsNull] count, as they do by default in all but text
/// @param words exact spellings
/// @param evenInQuotes whether `words` count in quotes too
record Nulls(boolean usual, List<String> words, boolean evenInQuotes) implements Serializable {
    /// Those of the usual spellings that are hardly ever meant as text.
    private static final List<String> IN_TEXT = List.of("NA", "N/A", "#N/A", "<NA>", "NULL", "null", "\\N");

    /// For numbers, booleans and times.
    static Nulls amongValues(CsvSettings settings) {
        return new Nulls(settings.nulls() == null, Objects.requireNonNullElse(settings.nulls(), List.of()), true);
    }

    /// For a record's `String` or `char`.
    static Nulls named(CsvSettings settings, Header header) {
        return new Nulls(false, Objects.requireNonNullElse(settings.nulls(), List.of()), !header.quotesMarkText());
    }

    /// For a table's text. Among codes of two capitals, `NA` is Namibia or North America.
    static Nulls amongText(CsvSettings settings, Header header, int traits) {
        if (settings.nulls() != null) {
            return named(settings, header);
        }
        boolean codes = (traits & Traits.WORDS) == Traits.CAPITALS;
        List<String> words = codes ? IN_TEXT.subList(1, IN_TEXT.size()) : IN_TEXT;
        return header.quotes() == Header.Quotes.EVERYWHERE
                ? new Nulls(false, Stream.concat(words.stream(), Stream.of("")).toList(), true)
                : new Nulls(false, words, false);
    }

    Nulls {
        words = List.copyOf(words);
    }

    /// Whether a null may look like a number or a date, as `-999` does.
    boolean haveDigits() {
        return words.stream().anyMatch(word -> word.chars().anyMatch(Character::isDigit));
    }

    Predicate<Cell> matcher() {
        byte[][] spellings = words.stream().map(word -> word.getBytes(UTF_8)).toArray(byte[][]::new);
        return cell -> (cell.length() == 0 && !cell.quoted)
                || (usual && cell.spellsNull())
                || ((evenInQuotes || !cell.quoted) && isAnyOf(cell, spellings));
    }

    private static boolean isAnyOf(Cell cell, byte[][] spellings) {
        for (byte[] spelling : spellings) {
            if (spelling.length == cell.length()
                    && Arrays.equals(spelling, 0, spelling.length, cell.bytes, cell.from, cell.to)) {
                return true;
            }
        }
        return false;
    }
}
