package dev.colonnade.internal.io.text;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.StringColumnBuilder;
import dev.colonnade.internal.io.BadValueException;
import dev.colonnade.internal.io.InputException;
import dev.colonnade.internal.io.TextWindow;
import dev.colonnade.internal.io.Utf8Validator;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/// Reads the lines that start in a range of offsets. A line ends with LF, CRLF or CR.
final class LineReader implements BatchReader {
    static final int LONGEST_LINE = 128 << 20;

    private final TextFile file;
    private final TextWindow window;
    private final long end;
    private final BitSet needed;
    private final MemoryBudget memory;
    private final Utf8Validator utf8 = new Utf8Validator();
    /// Where the next line starts, as an index into the window.
    private int position;

    LineReader(TextFile file, TextWindow window, long from, long to, BitSet needed, MemoryBudget memory) {
        this.file = file;
        this.window = window;
        this.end = to;
        this.needed = needed;
        this.memory = memory;
        if (from <= file.start()) {
            window.seek(file.start());
            return;
        }
        // The line that holds the byte before the range belongs to an earlier reader.
        position = window.seekLineEnd(from - 1, to);
        if (position < 0) {
            position = window.limit();
        } else {
            skipLineBreak(lineEnd());
        }
    }

    @Override
    public @Nullable Batch next() {
        try (var lines = new StringColumnBuilder(Batch.MAX_ROWS, memory)) {
            int rows = 0;
            for (; rows < Batch.MAX_ROWS && lines.size() < memory.batchBytes() && hasLine(); rows++) {
                int lineEnd = lineEnd();
                if (!needed.isEmpty()) {
                    append(lineEnd, lines);
                }
                skipLineBreak(lineEnd);
            }
            return rows == 0 ? null : batch(rows, lines);
        }
    }

    private Batch batch(int rows, StringColumnBuilder lines) {
        try (Column column = lines.build()) {
            return Batch.generate(rows, file.width(), index -> needed.get(index) ? column.share() : Column.UNREAD);
        }
    }

    /// Where compressed text ends is known only when it has been read.
    private boolean hasLine() {
        if (window.offsetOf(position) >= end) {
            return false;
        }
        if (position == window.limit() && !window.reachesEnd()) {
            window.slide(position);
            position = 0;
        }
        return position < window.limit();
    }

    /// Slides until the window holds the line and the byte after its break, which may be the LF of a CRLF.
    private int lineEnd() {
        while (true) {
            int lineEnd = window.lineEnd(position);
            if (lineEnd - position > LONGEST_LINE) {
                throw new InputException(
                        place() + ": the line is longer than " + (LONGEST_LINE >> 20) + " MiB. Break it up.");
            }
            if (lineEnd + 1 < window.limit() || window.reachesEnd()) {
                return lineEnd;
            }
            window.slide(position);
            position = 0;
        }
    }

    private void skipLineBreak(int lineEnd) {
        byte[] bytes = window.bytes();
        position = lineEnd + (bytes[lineEnd] == '\r' && bytes[lineEnd + 1] == '\n' ? 2 : 1);
    }

    private void append(int lineEnd, StringColumnBuilder lines) {
        try {
            utf8.check(window.bytes(), position, lineEnd);
        } catch (BadValueException e) {
            throw new InputException(place() + ": the text " + e.getMessage(), e);
        }
        lines.append(window.bytes(), position, lineEnd - position);
    }

    private String place() {
        return TextWindow.place(file.text(), window.offsetOf(position));
    }

    @Override
    public void close() {
        window.close();
    }
}
