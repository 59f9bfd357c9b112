package dev.colonnade.internal.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.io.ColumnRequest;
import java.util.ArrayList;
import java.util.List;

/// One of a file's first records, under some delimiter.
///
/// @param start the offset of its first byte
/// @param end the offset after it
record Row(List<Value> values, long start, long end) {
    /// @param indented whether a space comes before it
    /// @param padded whether one comes before or after it
    record Value(String text, boolean quoted, boolean indented, boolean padded) {
        Cell cell() {
            byte[] bytes = text.getBytes(UTF_8);
            return new Cell().set(bytes, 0, bytes.length);
        }
    }

    /// The record that `scanner` has just scanned, alone.
    static Row of(RecordScanner scanner) {
        List<Value> values = new ArrayList<>();
        var cell = new Cell();
        for (int index = 0; index < scanner.fieldCount(0); index++) {
            cell.set(scanner, 0, index, true);
            int start = scanner.start(0, index);
            boolean padded = scanner.end(0, index) - start > cell.length() + (cell.quoted ? 2 : 0);
            values.add(new Value(cell.text(), cell.quoted, scanner.bytes()[start] == ' ', padded));
        }
        return new Row(values, scanner.offsetOf(0, 0), scanner.offset());
    }

    int width() {
        return values.size();
    }

    List<String> texts() {
        return values.stream().map(Value::text).toList();
    }

    /// Whether no cell but the first holds anything, as in a title, which a spreadsheet pads with empty cells.
    boolean isLone() {
        return filledWidth() <= 1;
    }

    /// Whether it is lone, or at least half of it is such padding.
    boolean looksLikeATitle() {
        return isLone() || 2 * filledWidth() <= width();
    }

    /// Whether it starts as the notes do that programs write above a table. Their commas part nothing.
    boolean isComment() {
        return values.getFirst().text().matches("(?s)#[ #].*");
    }

    private int filledWidth() {
        int filled = width();
        while (filled > 0 && values.get(filled - 1).text().isEmpty()) {
            filled--;
        }
        return filled;
    }

    long countMatches(List<ColumnRequest> requests) {
        return requests.isEmpty()
                ? 0
                : requests.stream().filter(new ColumnNames(texts())::has).count();
    }
}
