package dev.colonnade.internal.io;

import dev.colonnade.internal.memory.Resource;
import java.nio.ByteBuffer;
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

    private final Input input;
    private final Input.Open file;
    private final int mostBytes;
    private byte[] bytes;
    private long offset;
    private int limit;

    /// @param longestLine the most bytes that the caller will keep when it slides
    public TextWindow(Input input, int longestLine) {
        this.mostBytes = longestLine + USUAL_BYTES;
        this.input = input;
        this.bytes = new byte[(int) Math.min(USUAL_BYTES, input.size()) + PADDING];
        this.file = input.open();
    }

    /// The offset of a file's text, which is past any byte-order mark.
    ///
    /// @throws InputException if the file starts as something other than UTF-8 text does
    public static int textStart(Input input) {
        byte[] head = new byte[(int) Math.min(8, input.size())];
        try (Input.Open file = input.open()) {
            file.read(0, ByteBuffer.wrap(head));
        }
        String signature = HexFormat.of().formatHex(head);
        Signature.refuse(signature, input);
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
        return offset + limit == input.size();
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
        limit = (int) Math.min(input.size() - offset, Math.clamp(4L * kept, USUAL_BYTES, mostBytes));
        byte[] old = bytes;
        if (limit + PADDING > bytes.length) {
            bytes = new byte[limit + PADDING];
        }
        System.arraycopy(old, index, bytes, 0, kept);
        file.read(offset + kept, bytes, kept, limit);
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
    public static String place(Input input, long position) {
        long line = 1;
        byte previous = 0;
        try (var window = new TextWindow(input, 0)) {
            for (window.seek(0); window.offset < position; window.slide(window.limit)) {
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
        file.close();
    }
}
