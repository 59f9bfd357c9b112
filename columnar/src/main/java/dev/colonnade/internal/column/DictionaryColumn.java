package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.OffHeap;
import java.util.List;

/// Strings as 32-bit codes into a column of entries: Arrow's dictionary layout.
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

    public FixedColumn codes() {
        return codes;
    }

    public StringColumn entries() {
        return entries;
    }

    public int code(int row) {
        return OffHeap.getInt(codes.values() + 4L * row);
    }

    long textBytes(int from, int to) {
        long first = codes.values();
        long offsets = entries.offsets();
        long bytes = 0;
        for (int row = from; row < to; row++) {
            long offset = offsets + 4L * OffHeap.getInt(first + 4L * row);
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
