package dev.colonnade.internal.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.colonnade.internal.column.StringColumnBuilder;
import dev.colonnade.internal.io.Words;
import java.util.Arrays;

/// The loop that takes nearly all the text of an ordinary file: ASCII with no quotes, no padding and no chance of
/// being null. It gathers a run of such fields on the heap, to be appended at once.
final class PlainText {
    private static final int LONGEST_BIT = Long.SIZE - 1;

    private final int field;
    /// For each first byte, a bit for each length that needs more care.
    private final long[] suspect = new long[256];

    private byte[] text = {};
    private int[] ends = {};

    PlainText(int field, Nulls nulls) {
        this.field = field;
        Arrays.fill(suspect, 1);
        suspect[' '] = -1;
        suspect['"'] = -1;
        for (String word : nulls.words()) {
            byte[] bytes = word.getBytes(UTF_8);
            if (bytes.length > 0) {
                suspect[bytes[0] & 0xFF] |= 1L << Math.min(bytes.length, LONGEST_BIT);
            }
        }
    }

    /// Appends a field of the records from `from` up to `to`. Returns the first record whose field it leaves to the
    /// caller, or `to`.
    int append(RecordScanner scanner, int from, int to, StringColumnBuilder target) {
        if (ends.length < to) {
            ends = new int[to];
        }
        int record = gather(scanner, from, to);
        if (record > from) {
            target.append(text, ends, record - from);
        }
        return record;
    }

    private int gather(RecordScanner scanner, int from, int to) {
        byte[] bytes = scanner.bytes();
        int size = 0;
        for (int record = from; record < to; record++) {
            int start = scanner.start(record, field);
            int length = scanner.end(record, field) - start;
            if ((suspect[bytes[start] & 0xFF] >>> Math.min(length, LONGEST_BIT) & 1) != 0) {
                return record;
            }
            if (text.length < size + length + Long.BYTES) {
                text = Arrays.copyOf(text, 2 * (size + length + Long.BYTES));
            }
            if (!Words.copyAscii(bytes, start, length, text, size)) {
                return record;
            }
            size += length;
            ends[record - from] = size;
        }
        return to;
    }
}
