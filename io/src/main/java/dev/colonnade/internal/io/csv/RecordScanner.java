package dev.colonnade.internal.io.csv;

import dev.colonnade.internal.io.TextInput;
import dev.colonnade.internal.io.TextWindow;
import dev.colonnade.internal.io.Words;
import dev.colonnade.internal.memory.Resource;
import java.util.Arrays;
import java.util.function.IntPredicate;

/// Finds the records and fields of RFC 4180 text, a block at a time.
///
/// A quote opens a field only if nothing but spaces comes before it in that field, and is otherwise text. CR and LF
/// each end a record, and blank lines are no records, so CRLF needs no care.
///
/// A record is a run of *marks*: the index before its first byte, and the index after each field.
final class RecordScanner implements Resource {
    /// The limit also bounds how far [RecordStarts] must look to know that an offset is not inside quotes.
    static final int LONGEST_RECORD = 4 << 20;

    private static final int MOST_RECORDS = 4_096;
    private static final int INCOMPLETE = -1;
    private static final long QUOTES = Words.repeat('"');
    private static final long LINE_FEEDS = Words.repeat('\n');
    private static final long RETURNS = Words.repeat('\r');

    private final TextWindow window;
    private final byte delimiter;
    private final int[] firstMark = new int[MOST_RECORDS + 1];
    private int[] marks = new int[1_024];
    /// Where the next record or blank line starts, as an index into the window.
    private int position;
    /// How many records the current scan has marked.
    private int records;

    RecordScanner(TextInput input, char delimiter) {
        this.window = new TextWindow(input, LONGEST_RECORD);
        this.delimiter = (byte) delimiter;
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
        return records;
    }

    /// Marks whole records that start before the index `stop`, visiting only the bytes that can end a field.
    private void scanWindow(int most, int stop) {
        byte[] bytes = window.bytes();

        int count = 1;
        marks[0] = position - 1;
        for (int block = position; ; ) {
            int[] found = reserveMarks(count);
            int nextBlock = block + Long.SIZE;
            for (long pending = specialBytes(bytes, block); pending != 0; pending &= pending - 1) {
                int at = block + Long.numberOfTrailingZeros(pending);
                if (bytes[at] == delimiter) {
                    found[count++] = at;
                } else if (bytes[at] != '"') {
                    if (at == window.limit() && !window.reachesEnd()) {
                        return;
                    }
                    count = endLine(bytes, at, count);
                    if (records == most || position >= stop) {
                        return;
                    }
                } else if (skipSpaces(bytes, found[count - 1] + 1) == at) {
                    int fieldEnd = quotedFieldEnd(bytes, at);
                    if (fieldEnd == INCOMPLETE) {
                        return;
                    }
                    if (fieldEnd >= nextBlock) {
                        nextBlock = fieldEnd;
                        break;
                    }
                    // Keeps this quote's own bit, for the loop to clear.
                    pending &= -1L << (fieldEnd - block) | 1L << (at - block);
                }
            }
            block = nextBlock;
        }
    }

    /// Makes room for the marks of 64 bytes, after the first `count`.
    private int[] reserveMarks(int count) {
        if (count + 2 * Long.SIZE > marks.length) {
            marks = Arrays.copyOf(marks, 2 * marks.length);
        }
        return marks;
    }

    /// Ends a record or drops a blank line, starts the next record, and returns the new count of marks.
    private int endLine(byte[] bytes, int lineEnd, int count) {
        checkLength(lineEnd);
        boolean blank = count - firstMark[records] == 1 && skipSpaces(bytes, position) == lineEnd;
        position = lineEnd + 1;
        if (blank) {
            marks[count - 1] = lineEnd;
            return count;
        }
        marks[count] = lineEnd;
        marks[count + 1] = lineEnd;
        firstMark[++records] = count + 1;
        return count + 2;
    }

    /// A bit for each delimiter, quote, CR and LF among 64 bytes.
    private long specialBytes(byte[] bytes, int from) {
        long delimiters = Words.repeat(delimiter);
        long bits = 0;
        for (int at = 0; at < Long.SIZE; at += Long.BYTES) {
            long word = Words.at(bytes, from + at);
            bits |= Words.pack(Words.matchAny(word, delimiters, QUOTES, LINE_FEEDS, RETURNS)) << at;
        }
        return bits;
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
        if (bytes[end] != delimiter && bytes[end] != '\n' && bytes[end] != '\r') {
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
        return firstMark[record + 1] - firstMark[record] - 1;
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
        int next = 0;
        for (int record = 0; record < records; record++) {
            if (!unwanted.test(record)) {
                int length = fieldCount(record) + 1;
                if (kept < record) {
                    System.arraycopy(marks, firstMark[record], marks, next, length);
                }
                firstMark[kept++] = next;
                next += length;
            }
        }
        firstMark[kept] = next;

        records = kept;
        return kept;
    }

    @Override
    public void close() {
        window.close();
    }
}
