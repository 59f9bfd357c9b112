package dev.colonnade.internal.io;

import dev.colonnade.internal.memory.Resource;
import java.util.HexFormat;

/// A stretch of a text file in an array, which slides forward and grows to hold a long line.
///
/// The bytes are followed by a line feed and a double quote, so that a search for either needs no test for the end, and
/// by room to read whole words past those.
public final class TextWindow implements Resource {
    /// Small enough to stay in the second-level cache while its columns are parsed.
    private static final int USUAL_BYTES = 128 << 10;

    private static final int PADDING = 80;
    private static final int BYTE_ORDER_MARK = 3;

    private final TextInput.Open text;
    private final long end;
    private final int mostBytes;
    private byte[] bytes = {};
    private long offset;
    private int limit;
    private boolean reachesEnd;

    /// @param longestLine the most bytes that the caller will keep when it slides
    public TextWindow(TextInput input, int longestLine) {
        this.mostBytes = longestLine + USUAL_BYTES;
        this.end = input.end();
        this.text = input.open();
    }

    /// The offset of a file's text, which is past any byte-order mark.
    ///
    /// @throws InputException if the file starts as something other than UTF-8 text does
    public static int textStart(TextInput input) {
        byte[] head = new byte[8];
        String signature;
        try (TextInput.Open text = input.open()) {
            signature = HexFormat.of().formatHex(head, 0, text.read(0, head, 0, head.length));
        }
        Signature.refuse(signature, input.file());
        return signature.startsWith("efbbbf") ? BYTE_ORDER_MARK : 0;
    }

    public byte[] bytes() {
        return bytes;
    }

    /// How many of the bytes are the file's.
    public int limit() {
        return limit;
    }

    /// The file offset of an index into the bytes.
    public long offsetOf(int index) {
        return offset + index;
    }

    public boolean reachesEnd() {
        return reachesEnd;
    }

    /// Starts the window at a file offset.
    public void seek(long position) {
        offset = position;
        limit = 0;
        slide(0);
    }

    /// Drops the bytes before `index`, which becomes index 0, and reads more.
    public void slide(int index) {
        int kept = limit - index;
        offset += index;
        int wanted = (int) Math.min(end - offset, Math.clamp(4L * kept, USUAL_BYTES, mostBytes));
        byte[] old = bytes;
        if (wanted + PADDING > bytes.length) {
            bytes = new byte[wanted + PADDING];
        }
        System.arraycopy(old, index, bytes, 0, kept);
        limit = text.read(offset + kept, bytes, kept, wanted);
        reachesEnd = limit < wanted || offset + limit == end;
        bytes[limit] = '\n';
        bytes[limit + 1] = '"';
    }

    /// The index of the first CR or LF from `from`, or [#limit] if there is none.
    public int lineEnd(int from) {
        return Words.find(bytes, from, '\n', '\r');
    }

    /// Moves to the first CR or LF at an offset from `from` up to `to`, and returns its index, or -1 if there is none.
    public int seekLineEnd(long from, long to) {
        for (seek(from); ; slide(limit)) {
            int index = lineEnd(0);
            if (index < limit || reachesEnd() || offsetOf(limit) >= to) {
                return index < limit && offsetOf(index) < to ? index : -1;
            }
        }
    }

    /// Names the file and the line that holds an offset, for a message. It reads all that comes before.
    public static String place(TextInput input, long position) {
        long line = 1;
        byte previous = 0;
        try (var window = new TextWindow(input, 0)) {
            for (window.seek(0); window.offset < position && window.limit > 0; window.slide(window.limit)) {
                int count = (int) Math.min(window.limit, position - window.offset);
                for (int at = 0; at < count; at++) {
                    byte next = window.bytes[at];
                    line += next == '\r' || (next == '\n' && previous != '\r') ? 1 : 0;
                    previous = next;
                }
            }
        }
        return input.name() + ", line " + line;
    }

    @Override
    public void close() {
        text.close();
    }
}
