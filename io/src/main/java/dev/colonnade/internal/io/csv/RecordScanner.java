package dev.colonnade.internal.io.csv;

import dev.colonnade.internal.io.TextInput;
import dev.colonnade.internal.io.TextWindow;
import dev.colonnade.internal.io.Words;
import dev.colonnade.internal.memory.Resource;
import java.util.function.IntPredicate;

/// Finds the records and fields of RFC 4180 text, a block at a time.
///
/// A quote opens a field only if nothing but spaces comes before it in that field, and is otherwise text. CR and LF
/// each end a record, and blank lines are no records, so CRLF needs no care.
///
/// A record is a run of *marks*: the index before its first byte, and the index after each field. Without quotes,
/// those are just the [Marks] of its text, and the last of one record is the first of the next.
final class RecordScanner implements Resource {
    /// The limit also bounds how far [RecordStarts] must look to know that an offset is not inside quotes.
    static final int LONGEST_RECORD = 4 << 20;

    /// Few enough that their text and marks stay in the first-level cache while one column after another is parsed.
    private static final int MOST_RECORDS = 512;
    private static final int INCOMPLETE = -1;
    private final TextWindow window;
    private final byte delimiter;
    private final Marks found;
    private final int[] firstMark = new int[MOST_RECORDS];
    private final int[] fieldCounts = new int[MOST_RECORDS];
    private int[] marks = {};
    /// Where the next record or blank line starts, as an index into the window.
    private int position;
    /// The position among the marks of the one before it.
    private int mark;
    /// How many records the current scan has marked.
    private int records;
    /// How many fields the last record had.
    private int usualWidth = 1;
    private Splitter splitter = Splitter.WORDS;

    RecordScanner(TextInput input, char delimiter) {
        this.window = new TextWindow(input, LONGEST_RECORD);
        this.delimiter = (byte) delimiter;
        this.found = new Marks(this.delimiter);
    }

    /// Goes to the start of a record.
    void seek(long offset) {
        window.seek(offset);
        position = 0;
    }

    /// Goes to the start of a line, taking it to be in the middle of a quoted field.
    void seekInsideQuotes(long offset) {
        seek(offset - 1);
        window.bytes()[0] = '"';
    }

    /// The first offset from `from` up to `to` that follows a CR or LF, or else `to`. A [#seek] must come next.
    long lineStart(long from, long to) {
        int lineEnd = window.seekLineEnd(from - 1, to - 1);
        return lineEnd < 0 ? to : window.offsetOf(lineEnd + 1);
    }

    /// The offset at which the next scan starts.
    long offset() {
        return window.offsetOf(Math.min(position, window.limit()));
    }

    /// Whether the next scan starts before the offset `end`, and before the end of the text.
    boolean hasMore(long end) {
        return offset() < end && (position < window.limit() || !window.reachesEnd());
    }

    /// Marks the next records that start before the offset `end`, and returns how many: 0 only if there are none.
    ///
    /// @throws MalformedRecord if the very next record has wrong quotes or is too long
    int scan(int most, long end) {
        records = 0;
        try {
            while (records == 0 && hasMore(end)) {
                scanWindow(Math.min(most, MOST_RECORDS), (int) Math.min(window.limit(), end - window.offsetOf(0)));
                if (records == 0 && hasMore(end)) {
                    checkLength(window.limit());
                    splitter = Splitter.choose(position);
                    window.slide(position);
                    position = 0;
                }
            }
        } catch (MalformedRecord e) {
            // The records before it come first, since they may hold an earlier fault. The next scan meets this again.
            if (records == 0) {
                throw e;
            }
        }
        marks = found.indexes();
        return records;
    }

    /// Marks whole records that start before the index `stop`.
    private void scanWindow(int most, int stop) {
        found.restart(window.bytes(), position, window.limit(), splitter);
        mark = 0;
        do {
            takeUsualRecords(most, stop);
        } while (records < most && position < stop && takeLine());
    }

    /// Takes records for as long as they have no quote and as many fields as the last, which needs no branch for each.
    private void takeUsualRecords(int most, int stop) {
        byte[] bytes = window.bytes();
        int width = usualWidth;
        int limit = window.limit();
        int first = mark;
        int start = position;
        int taken = records;
        while (taken < most && start < stop && found.reach(first + width)) {
            if (bytes[start] == '\n') {
                first++;
                start++;
                continue;
            }
            int[] at = found.indexes();
            int end = at[first + width];
            if (!isLineEnd(bytes[end])
                    || end >= limit
                    || end - start > LONGEST_RECORD
                    || (width == 1
                            ? skipSpaces(bytes, start) == end
                            : !areDelimiters(bytes, at, first + 1, first + width))) {
                break;
            }
            firstMark[taken] = first;
            fieldCounts[taken++] = width;
            first += width;
            start = end + 1;
        }
        mark = first;
        position = start;
        records = taken;
    }

    private boolean areDelimiters(byte[] bytes, int[] at, int from, int to) {
        int differences = 0;
        for (int index = from; index < to; index++) {
            differences |= bytes[at[index]] ^ delimiter;
        }
        return differences == 0;
    }

    private static boolean isLineEnd(byte character) {
        return character == '\n' || character == '\r';
    }

    /// Takes any record, moving the marks that end its fields together, or drops a blank line. Returns false if the
    /// window ends first.
    private boolean takeLine() {
        byte[] bytes = window.bytes();
        int kept = mark;
        int quotedUntil = 0;
        for (int next = mark + 1; found.reach(next); next++) {
            int[] indexes = found.indexes();
            int at = indexes[next];
            if (at < quotedUntil) {
                continue;
            }
            if (bytes[at] != '"') {
                indexes[++kept] = at;
                if (bytes[at] != delimiter) {
                    return endLine(at, kept - mark, next);
                }
            } else if (skipSpaces(bytes, indexes[kept] + 1) == at) {
                quotedUntil = quotedFieldEnd(bytes, at);
                if (quotedUntil == INCOMPLETE) {
                    return false;
                }
            }
        }
        throw new IllegalStateException("A window ends with a line feed");
    }

    /// @param lastMark the position of `lineEnd` among the marks
    private boolean endLine(int lineEnd, int fields, int lastMark) {
        if (lineEnd == window.limit() && !window.reachesEnd()) {
            return false;
        }
        checkLength(lineEnd);
        if (fields > 1 || skipSpaces(window.bytes(), position) < lineEnd) {
            firstMark[records] = mark;
            fieldCounts[records++] = fields;
            usualWidth = fields;
        }
        position = lineEnd + 1;
        mark = lastMark;
        return true;
    }

    /// The index of the delimiter or line break after the field that a quote opens, or [#INCOMPLETE].
    private int quotedFieldEnd(byte[] bytes, int opening) {
        int closing = Words.find(bytes, opening + 1, '"', '"');
        while (closing < window.limit() && bytes[closing + 1] == '"') {
            closing = Words.find(bytes, closing + 2, '"', '"');
        }
        if (closing > window.limit()) {
            if (window.reachesEnd()) {
                throw new MalformedRecord(
                        window.offsetOf(opening), "a quoted field starts here and never ends. Add the closing quote.");
            }
            return INCOMPLETE;
        }
        int end = skipSpaces(bytes, closing + 1);
        if (bytes[end] != delimiter && !isLineEnd(bytes[end])) {
            throw new MalformedRecord(
                    window.offsetOf(opening),
                    "a quoted field starts here and has text after its closing quote. "
                            + "End the field with a quote, and write each quote inside it as two.");
        }
        return end;
    }

    private static int skipSpaces(byte[] bytes, int from) {
        int at = from;
        while (bytes[at] == ' ') {
            at++;
        }
        return at;
    }

    private void checkLength(int recordEnd) {
        if (recordEnd - position > LONGEST_RECORD) {
            throw new MalformedRecord(
                    offset(),
                    "the record is longer than the limit of " + (LONGEST_RECORD >> 20)
                            + " MiB. Look for a quote that is never closed.");
        }
    }

    /// The array that fields lie in, until the next scan. A word can be read at any field's end.
    byte[] bytes() {
        return window.bytes();
    }

    int fieldCount(int record) {
        return fieldCounts[record];
    }

    /// Where a field starts, with its padding and quotes.
    int start(int record, int field) {
        return marks[firstMark[record] + field] + 1;
    }

    int end(int record, int field) {
        return marks[firstMark[record] + field + 1];
    }

    long offsetOf(int record, int field) {
        return window.offsetOf(start(record, field));
    }

    /// @throws MalformedRecord unless each record of the last scan has `width` fields
    void checkWidth(int width) {
        for (int record = 0; record < records; record++) {
            int fields = fieldCount(record);
            if (fields != width) {
                throw new MalformedRecord(
                        offsetOf(record, 0),
                        "the row has " + fields + (fields == 1 ? " field" : " fields") + ", but the header has " + width
                                + ". Give every row as many, and put quotes around a field that holds "
                                + (delimiter == '\t' ? "a tab" : "'" + (char) delimiter + "'")
                                + " or a line break. Or correct the file's layout with " + Option.DELIMITER + " and "
                                + Option.SKIP_LINES + ", or skip such rows with " + Option.SKIP_BAD_ROWS + ".");
            }
        }
    }

    /// Forgets the records of the last scan that do not have `width` fields, and returns how many are left.
    int dropOtherWidths(int width) {
        return drop(record -> fieldCount(record) != width);
    }

    /// Forgets some records of the last scan, and returns how many are left.
    int drop(IntPredicate unwanted) {
        int kept = 0;
        for (int record = 0; record < records; record++) {
            if (!unwanted.test(record)) {
                firstMark[kept] = firstMark[record];
                fieldCounts[kept++] = fieldCounts[record];
            }
        }
        records = kept;
        return kept;
    }

    @Override
    public void close() {
        window.close();
    }
}
