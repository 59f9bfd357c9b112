package dev.colonnade.internal.io.csv;

import java.util.function.Predicate;

/// Writes text with quotes only where a reader needs them, since that is what lets it take `"12"` for text.
final class Quoting {
    private final char delimiter;
    private final boolean escapeFormulas;
    private final Predicate<Cell> isNull;
    private final Classifier classifier = new Classifier();
    private final Cell cell = new Cell();

    Quoting(char delimiter, CsvSettings settings) {
        this.delimiter = delimiter;
        this.escapeFormulas = settings.escapeFormulas();
        this.isNull = Nulls.amongValues(settings).matcher();
    }

    char delimiter() {
        return delimiter;
    }

    void appendText(byte[] text, int length, Text target) {
        if (escapeFormulas && startsAFormula(text, length)) {
            byte[] escaped = new byte[length + 1];
            escaped[0] = '\'';
            System.arraycopy(text, 0, escaped, 1, length);
            appendText(escaped, length + 1, target);
        } else if (classifier.needsQuotes(cell.set(text, 0, length)) || cell.contains(delimiter) || isNull.test(cell)) {
            appendQuoted(text, length, target);
        } else {
            target.append(text, 0, length);
        }
    }

    /// Spreadsheets may drop the spaces before a formula.
    private static boolean startsAFormula(byte[] text, int length) {
        int at = 0;
        while (at < length && text[at] == ' ') {
            at++;
        }
        return at < length && "=+-@\t\r\n".indexOf(text[at]) >= 0;
    }

    static void appendQuoted(byte[] text, int length, Text target) {
        target.append('"');
        int from = 0;
        for (int at = 0; at < length; at++) {
            if (text[at] == '"') {
                target.append(text, from, at + 1);
                from = at;
            }
        }
        target.append(text, from, length);
        target.append('"');
    }
}
