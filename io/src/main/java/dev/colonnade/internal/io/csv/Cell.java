package dev.colonnade.internal.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.stream.Stream;

/// The content of one field, without its quotes. One object is pointed at field after field.
final class Cell {
    private static final String[] NULL_SPELLINGS = {
        "", "na", "n/a", "#n/a", "<na>", "null", "none", "nil", "\\n", "-", "?"
    };

    private static final int LONGEST_NULL =
            Stream.of(NULL_SPELLINGS).mapToInt(String::length).max().orElseThrow();

    byte[] bytes = {};
    int from;
    int to;
    /// Whether the field had quotes, and so may hold doubled ones.
    boolean quoted;

    /// @param trim whether to drop the spaces around a field that has no quotes
    Cell set(RecordScanner scanner, int record, int field, boolean trim) {
        int start = scanner.start(record, field);
        int end = scanner.end(record, field);
        bytes = scanner.bytes();
        from = start;
        while (bytes[from] == ' ') {
            from++;
        }
        to = end;
        quoted = bytes[from] == '"';
        if (quoted || trim) {
            trim();
        } else {
            from = start;
        }
        if (quoted) {
            from++;
            to--;
        }
        return this;
    }

    /// Points at text that has no quotes.
    Cell set(byte[] text, int start, int end) {
        bytes = text;
        from = start;
        to = end;
        quoted = false;
        return this;
    }

    /// Drops the spaces and tabs at both ends.
    Cell trim() {
        while (from < to && (bytes[from] == ' ' || bytes[from] == '\t')) {
            from++;
        }
        while (from < to && (bytes[to - 1] == ' ' || bytes[to - 1] == '\t')) {
            to--;
        }
        return this;
    }

    int length() {
        return to - from;
    }

    boolean contains(char character) {
        for (int at = from; at < to; at++) {
            if (bytes[at] == character) {
                return true;
            }
        }
        return false;
    }

    /// Whether this is a usual way to write a missing number, boolean or time.
    boolean spellsNull() {
        if (length() > LONGEST_NULL) {
            return false;
        }
        for (String spelling : NULL_SPELLINGS) {
            if (is(spelling)) {
                return true;
            }
        }
        return false;
    }

    /// Compares with lower-case ASCII, ignoring case.
    boolean is(String word) {
        return length() == word.length() && has(from, word, word.length());
    }

    /// Whether the first `count` letters of a lower-case word are at an index, in either case.
    boolean has(int index, String word, int count) {
        if (index + count > to || count > word.length()) {
            return false;
        }
        for (int at = 0; at < count; at++) {
            if (Character.toLowerCase(bytes[index + at] & 0xFF) != word.charAt(at)) {
                return false;
            }
        }
        return true;
    }

    /// Copies the content to `target`, which has room for [#length] bytes, with each doubled quote as one. Returns
    /// how many bytes that makes.
    int unescape(byte[] target) {
        int length = 0;
        for (int at = from; at < to; at += quoted && bytes[at] == '"' ? 2 : 1) {
            target[length++] = bytes[at];
        }
        return length;
    }

    /// The content, with a replacement character for what is not UTF-8.
    String text() {
        byte[] content = new byte[length()];
        return new String(content, 0, unescape(content), UTF_8);
    }
}
