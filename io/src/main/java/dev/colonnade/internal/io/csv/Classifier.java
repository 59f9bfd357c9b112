package dev.colonnade.internal.io.csv;

/// Finds the [Traits] of values, for one thread.
final class Classifier {
    private static final byte BYTE_ORDER_MARK_LEAD = (byte) 0xEF;

    private final NumberParser numbers = new NumberParser(DecimalMark.UNKNOWN);
    private final TimeParser times = new TimeParser(DayOrder.UNKNOWN);

    /// @param value trimmed, and not empty
    int traits(Cell value) {
        if (value.is("true") || value.is("false") || value.is("yes") || value.is("no")) {
            return Traits.BOOLEAN;
        }
        int traits = numbers.traits(value);
        if (traits == 0) {
            traits = times.traits(value);
        }
        return traits != 0 ? traits : isTwoCapitals(value) ? Traits.CAPITALS : Traits.TEXT;
    }

    private static boolean isTwoCapitals(Cell value) {
        return value.length() == 2 && isCapital(value.bytes[value.from]) && isCapital(value.bytes[value.from + 1]);
    }

    private static boolean isCapital(byte character) {
        return character >= 'A' && character <= 'Z';
    }

    /// Whether text needs quotes to be read back as that text, by a reader who is told nothing about the file.
    boolean needsQuotes(Cell text) {
        if (text.length() == 0 || isPadding(text.bytes[text.from]) || isPadding(text.bytes[text.to - 1])) {
            return true;
        }
        for (int at = text.from; at < text.to; at++) {
            byte next = text.bytes[at];
            if (next == ',' || next == ';' || next == '|' || next == '"' || (next >= 0 && next < ' ')) {
                return true;
            }
        }
        return text.spellsNull()
                || text.bytes[text.from] == BYTE_ORDER_MARK_LEAD
                || !Traits.any(traits(text), Traits.WORDS);
    }

    private static boolean isPadding(byte character) {
        return character == ' ' || character == '\t';
    }
}
