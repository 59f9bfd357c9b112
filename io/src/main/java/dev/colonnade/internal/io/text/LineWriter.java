package dev.colonnade.internal.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.column.Utf8;
import dev.colonnade.internal.io.Words;
import dev.colonnade.internal.memory.OffHeap;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Writes strings as lines of UTF-8, each ended by LF, for one thread. Half of a surrogate pair becomes `?`, as it
/// does in Java's own encoder.
public final class LineWriter {
    private static final int BUFFER_BYTES = 64 << 10;

    private final OutputStream target;

    /// Holds whole lines only.
    private final byte[] buffer = new byte[BUFFER_BYTES];

    private int size;

    public LineWriter(OutputStream target) {
        this.target = target;
    }

    /// Writes each row of a string column, and `null` for a null.
    public void write(Column strings) {
        DictionaryColumn dictionary = strings instanceof DictionaryColumn coded ? coded : null;
        StringColumn text = dictionary == null ? (StringColumn) strings : dictionary.entries();
        for (int row = 0; row < strings.length(); row++) {
            if (strings.isNull(row)) {
                write("null");
            } else {
                int index = dictionary == null ? row : dictionary.code(row);
                write(text.address(index), text.byteLength(index));
            }
        }
    }

    private void write(long address, int length) {
        if (makeRoom(length)) {
            MemorySegment.copy(OffHeap.MEMORY, ValueLayout.JAVA_BYTE, address, buffer, size, length);
            size += length;
        } else {
            send(OffHeap.toArray(address, length), length);
        }
        buffer[size++] = '\n';
    }

    public void write(@Nullable String line) {
        byte[] bytes = String.valueOf(line).getBytes(UTF_8);
        if (makeRoom(bytes.length)) {
            System.arraycopy(bytes, 0, buffer, size, bytes.length);
            size += bytes.length;
        } else {
            send(bytes, bytes.length);
        }
        buffer[size++] = '\n';
    }

    /// Returns false, with the buffer empty, if a line of this length can never fit.
    private boolean makeRoom(int length) {
        if (length >= BUFFER_BYTES - size) {
            drain();
        }
        return length < BUFFER_BYTES;
    }

    private void drain() {
        send(buffer, size);
        size = 0;
    }

    private void send(byte[] bytes, int length) {
        try {
            if (Words.hasSurrogate(bytes, length)) {
                target.write(Utf8.decode(Arrays.copyOf(bytes, length)).getBytes(UTF_8));
            } else {
                target.write(bytes, 0, length);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void flush() {
        drain();
        try {
            target.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
