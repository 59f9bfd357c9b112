package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.OffHeap;
import java.util.List;

/// Strings as codes into a column of entries: Arrow's dictionary layout.
///
/// There is at least one entry, no two are equal, and none is null. Every code is in range, also under a null. Codes
/// of two columns can be compared only if their entries are the same object.
public final class DictionaryColumn extends Column {
    private final FixedColumn codes;
    private final StringColumn entries;

    /// Takes over both columns. The nulls are those of `codes`.
    public DictionaryColumn(FixedColumn codes, StringColumn entries) {
        super(DataType.STRING, codes.length(), codes.validity(), List.of(codes, entries));
        codes.assumeRange(new Range(0, entries.length() - 1));
        this.codes = codes;
        this.entries = entries;
    }

    /// They are [NarrowInts], whose width may differ between two columns with the same entries.
    public FixedColumn codes() {
        return codes;
    }

    public StringColumn entries() {
        return entries;
    }

    public int code(int row) {
        return NarrowInts.get(codes.values(), codes.type().width(), row);
    }

    /// The code of each row, in a new array.
    public int[] codeArray() {
        return codes.toInts(new int[length()]);
    }

    long textBytes(int from, int to) {
        long first = codes.values();
        int width = codes.type().width();
        long offsets = entries.offsets();
        long bytes = 0;
        for (int row = from; row < to; row++) {
            long offset = offsets + 4L * NarrowInts.get(first, width, row);
            bytes += OffHeap.getInt(offset + 4) - OffHeap.getInt(offset);
        }
        return bytes;
    }

    @Override
    public String object(int row) {
        return entries.object(code(row));
    }

    @Override
    public void markCached() {
        super.markCached();
        codes.markCached();
    }

    @Override
    public long bytes() {
        return codes.bytes();
    }

    @Override
    Column view(int from, int length, long validity, List<Column> owned) {
        return new DictionaryColumn(codes.view(from, length, validity, owned), entries.share());
    }
}
