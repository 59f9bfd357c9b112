package dev.colonnade.internal.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/// A growing run of UTF-8.
final class Text {
    private byte[] bytes = new byte[256];
    private int size;

    int size() {
        return size;
    }

    /// Adds `count` bytes to fill, and returns the index of the first.
    private int extend(int count) {
        if (count > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, Math.addExact(size, count)));
        }
        size += count;
        return size - count;
    }

    void append(char ascii) {
        int at = extend(1);
        bytes[at] = (byte) ascii;
    }

    void append(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        append(encoded, 0, encoded.length);
    }

    void append(byte[] source, int from, int to) {
        int at = extend(to - from);
        System.arraycopy(source, from, bytes, at, to - from);
    }

    /// Appends a number that is not negative, with zeros before it up to `fewestDigits`.
    void appendDigits(long number, int fewestDigits) {
        int digits = 1;
        for (long bound = 10; digits < 19 && number >= bound; bound *= 10) {
            digits++;
        }
        int first = extend(Math.max(digits, fewestDigits));
        long left = number;
        for (int at = size - 1; at >= first; at--, left /= 10) {
            bytes[at] = (byte) ('0' + left % 10);
        }
    }

    /// Removes what follows the first `length` bytes, and returns it.
    byte[] removeAfter(int length) {
        byte[] removed = Arrays.copyOfRange(bytes, length, size);
        size = length;
        return removed;
    }

    void drainTo(OutputStream stream) throws IOException {
        stream.write(bytes, 0, size);
        size = 0;
    }
}
