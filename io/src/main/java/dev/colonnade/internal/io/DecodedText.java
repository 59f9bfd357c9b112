package dev.colonnade.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;

/// The text of a file that is compressed or in another encoding. To go back, it starts again from the first byte.
final class DecodedText implements TextInput.Open {
    private final TextInput text;
    private final Input.Open file;
    private InputStream stream = InputStream.nullInputStream();
    private long offset = Long.MAX_VALUE;

    DecodedText(TextInput text) {
        this.text = text;
        this.file = text.file().open();
    }

    @Override
    public int read(long position, byte[] target, int from, int to) {
        try {
            if (position < offset) {
                restart();
            }
            stream.skipNBytes(position - offset);
            int count = stream.readNBytes(target, from, to - from);
            offset = position + count;
            return from + count;
        } catch (CharacterCodingException e) {
            throw new InputException(
                    text.name() + " is not valid " + text.encoding() + ". Name the encoding that it was saved in.", e);
        } catch (IOException e) {
            throw new InputException(
                    text.name() + " is damaged, cut short, or not the "
                            + text.compression().extension() + " file that its name says: " + e.getMessage() + ".",
                    e);
        }
    }

    private void restart() throws IOException {
        stream.close();
        stream = text.compression().decompress(new FileBytes());
        if (!text.isUtf8()) {
            stream = new Utf8Bytes(new InputStreamReader(
                    stream, Charset.forName(text.encoding()).newDecoder()));
        }
        offset = 0;
    }

    @Override
    public void close() {
        try (file) {
            stream.close();
        } catch (IOException e) {
            throw InputException.unreadable(text.name(), e);
        }
    }

    private abstract static class BlockStream extends InputStream {
        @Override
        public abstract int read(byte[] target, int from, int length) throws IOException;

        @Override
        public final int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }
    }

    private final class FileBytes extends BlockStream {
        private long position;

        @Override
        public int read(byte[] target, int from, int length) {
            int count = Math.min(length, available());
            file.read(position, target, from, from + count);
            position += count;
            return count == 0 && length > 0 ? -1 : count;
        }

        @Override
        public int available() {
            return (int) Math.min(Integer.MAX_VALUE, text.file().size() - position);
        }
    }

    private static final class Utf8Bytes extends BlockStream {
        private final Reader reader;
        private final CharsetEncoder encoder = UTF_8.newEncoder();
        private final CharBuffer chars = CharBuffer.allocate(8_192);
        private final ByteBuffer bytes =
                ByteBuffer.allocate(3 * chars.capacity()).flip();

        Utf8Bytes(Reader reader) {
            this.reader = reader;
        }

        @Override
        public int read(byte[] target, int from, int length) throws IOException {
            while (!bytes.hasRemaining()) {
                if (reader.read(chars) < 0) {
                    return -1;
                }
                var result = encoder.encode(chars.flip(), bytes.clear(), false);
                if (result.isError()) {
                    result.throwException();
                }
                chars.compact();
                bytes.flip();
            }
            int count = Math.min(length, bytes.remaining());
            bytes.get(target, from, count);
            return count;
        }

        @Override
        public void close() throws IOException {
            reader.close();
        }
    }
}
