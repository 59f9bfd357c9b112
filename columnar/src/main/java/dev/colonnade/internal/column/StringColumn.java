package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.Buffer;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.memory.Scope;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Strings laid end to end, with 32-bit offsets: Arrow's variable-size binary layout. [Utf8] gives the encoding.
public final class StringColumn extends Column {
    private final long offsets;
    private final long data;
    private volatile int longest = -1;
    private @Nullable StringColumn whole;
    private boolean rarelyRepeats;

    StringColumn(int length, long validity, long offsets, long data, List<? extends Resource> owned) {
        super(DataType.STRING, length, validity, owned);
        this.offsets = offsets;
        this.data = data;
    }

    /// A column without nulls, whose text and offsets after the first the caller writes before anyone reads them.
    public static StringColumn allocate(int length, long textBytes, MemoryBudget memory) {
        requireAddressable(textBytes);
        try (var scope = new Scope()) {
            Buffer offsets = scope.add(memory.allocate(4L * (length + 1)));
            Buffer data = memory.allocate(textBytes);
            OffHeap.putInt(offsets.address(), 0);
            return scope.handOver(
                    new StringColumn(length, NO_NULLS, offsets.address(), data.address(), List.of(offsets, data)));
        }
    }

    /// A column without nulls in memory that `owner` holds, and that has been checked. Takes over the owner.
    public static StringColumn over(int length, long offsets, long data, Resource owner) {
        return new StringColumn(length, NO_NULLS, offsets, data, List.of(owner));
    }

    static void requireAddressable(long textBytes) {
        if (textBytes > Integer.MAX_VALUE) {
            throw new IllegalStateException("One column of a batch cannot hold more than 2 GB of text");
        }
    }

    /// Copies `count` offsets and adds `shift` to each.
    public static void copyOffsets(long source, long target, int count, int shift) {
        for (int index = 0; index < count; index++) {
            OffHeap.putInt(target + 4L * index, OffHeap.getInt(source + 4L * index) + shift);
        }
    }

    /// The address of the `length() + 1` offsets. In a slice, the first need not be 0.
    public long offsets() {
        return offsets;
    }

    /// The address that offsets count from.
    public long data() {
        return data;
    }

    public int offset(int row) {
        return OffHeap.getInt(offsets + 4L * row);
    }

    public long address(int row) {
        return data + offset(row);
    }

    public int byteLength(int row) {
        return offset(row + 1) - offset(row);
    }

    /// No row has more bytes than this. It is computed once, for the whole column that this may be a slice of.
    public int longest() {
        if (whole != null) {
            return whole.longest();
        }
        int known = longest;
        if (known < 0) {
            known = 0;
            for (int row = 0, start = offset(0); row < length(); row++) {
                int end = offset(row + 1);
                known = Math.max(known, end - start);
                start = end;
            }
            longest = known;
        }
        return known;
    }

    /// Whether all the bytes are ASCII, also those under a null.
    public boolean isAscii() {
        long start = address(0);
        int bytes = offset(length()) - offset(0);
        long seen = 0;
        for (int word = 0; word < bytes / Long.BYTES; word++) {
            seen |= OffHeap.getLong(start + 8L * word);
        }
        for (int at = bytes & -Long.BYTES; at < bytes; at++) {
            seen |= OffHeap.getByte(start + at);
        }
        return (seen & 0x8080_8080_8080_8080L) == 0;
    }

    /// Whether some row holds half of a surrogate pair, and so is not valid UTF-8.
    public boolean hasSurrogate() {
        long last = address(length()) - 1;
        for (long at = isAscii() ? last : address(0); at < last; at++) {
            if (Utf8.startsSurrogate(OffHeap.getByte(at), OffHeap.getByte(at + 1))) {
                return true;
            }
        }
        return false;
    }

    /// Whether [#longest] needs no scan.
    boolean isMeasured() {
        return whole != null ? whole.isMeasured() : longest >= 0;
    }

    void assumeNoLongerThan(int bytes) {
        longest = bytes;
    }

    /// Whether the rows come from a column that was found not to be worth a dictionary. It is a hint.
    public boolean rarelyRepeats() {
        return whole != null ? whole.rarelyRepeats() : rarelyRepeats;
    }

    public void markRarelyRepeating() {
        rarelyRepeats = true;
    }

    /// Whether the first rows have the bytes of all of `other`'s.
    boolean startsWith(StringColumn other) {
        int rows = other.length();
        return rows <= length()
                && areEqual(offsets, other.offsets, 4L * (rows + 1))
                && areEqual(address(0), other.address(0), offset(rows) - offset(0));
    }

    private static boolean areEqual(long left, long right, long bytes) {
        return MemorySegment.mismatch(OffHeap.MEMORY, left, left + bytes, OffHeap.MEMORY, right, right + bytes) < 0;
    }

    @Override
    public String object(int row) {
        return Utf8.decode(OffHeap.toArray(address(row), byteLength(row)));
    }

    @Override
    public long bytes() {
        return 4L * length() + offset(length()) - offset(0);
    }

    @Override
    Column view(int from, int length, long validity, List<Column> owned) {
        var view = new StringColumn(length, validity, offsets + 4L * from, data, owned);
        view.whole = this;
        return view;
    }

    @Override
    public StringColumn share() {
        addHolder();
        return this;
    }
}
