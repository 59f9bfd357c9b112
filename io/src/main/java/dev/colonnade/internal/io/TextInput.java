package dev.colonnade.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.colonnade.internal.memory.Resource;
import java.io.Serializable;

/// A file as UTF-8 text. Offsets count the bytes of that text, so they are the file's own only if it [#isPlain].
///
/// @param encoding the canonical name of a charset
public record TextInput(Input file, Compression compression, String encoding) implements Serializable {
    /// Compressed text is rarely more than so many times smaller.
    private static final int COMPRESSION = 8;

    /// Decompressed if the file's name says so.
    public static TextInput of(Input file, String encoding) {
        return new TextInput(file, Compression.of(file.name()), encoding);
    }

    public static TextInput plain(Input file) {
        return new TextInput(file, Compression.NONE, UTF_8.name());
    }

    /// Whether any offset can be reached without reading what comes before it.
    public boolean isPlain() {
        return compression == Compression.NONE && isUtf8();
    }

    boolean isUtf8() {
        return encoding.equals(UTF_8.name());
    }

    /// An offset that the text does not pass.
    public long end() {
        return isPlain() ? file.size() : Long.MAX_VALUE;
    }

    /// About how many bytes of text there are, and rather too many.
    public long roughBytes() {
        return file.size() * (compression == Compression.NONE ? 1 : COMPRESSION);
    }

    public String name() {
        return file.name();
    }

    Open open() {
        return isPlain() ? new Plain(file.open(), file.size()) : new DecodedText(this);
    }

    /// For one thread. A failure is an [InputException].
    interface Open extends Resource {
        /// Fills the indexes from `from` up to `to`, or fewer at the end of the text. Returns the index after them.
        int read(long position, byte[] target, int from, int to);
    }

    private record Plain(Input.Open file, long size) implements Open {
        @Override
        public int read(long position, byte[] target, int from, int to) {
            int end = from + Math.clamp(size - position, 0, to - from);
            file.read(position, target, from, end);
            return end;
        }

        @Override
        public void close() {
            file.close();
        }
    }
}
