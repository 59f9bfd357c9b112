package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.Buffer;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Resource;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Booleans, numbers, dates or timestamps: Arrow's fixed-size primitive layout.
public final class FixedColumn extends Column {
    private final long values;
    private final @Nullable FixedColumn whole;
    private volatile @Nullable Range range;

    private FixedColumn(
            DataType type,
            int length,
            long validity,
            long values,
            @Nullable FixedColumn whole,
            List<? extends Resource> owned) {
        super(type, length, validity, owned);
        this.values = values;
        this.whole = whole;
    }

    /// Takes over the buffers.
    public static FixedColumn of(DataType type, int length, Buffer values, @Nullable Buffer validity) {
        return validity == null
                ? new FixedColumn(type, length, NO_NULLS, values.address(), null, List.of(values))
                : new FixedColumn(type, length, validity.address(), values.address(), null, List.of(values, validity));
    }

    /// A column without nulls in memory that `owner` holds. Takes over the owner.
    public static FixedColumn over(DataType type, int length, long values, Resource owner) {
        return new FixedColumn(type, length, NO_NULLS, values, null, List.of(owner));
    }

    /// A column without nulls, whose values the caller writes before anyone reads them.
    public static FixedColumn allocate(DataType type, int length, MemoryBudget memory) {
        return of(type, length, memory.allocate(type.bytes(length)), null);
    }

    /// The address of the first value.
    public long values() {
        return values;
    }

    @Override
    public long bits(int row) {
        return type().read(values, row);
    }

    /// Copies [NarrowInts] of any width to the start of `target`, and returns that.
    public int[] toInts(int[] target) {
        return toInts(0, length(), target);
    }

    int[] toInts(int from, int count, int[] target) {
        int width = type().width();
        long first = values + (long) width * from;
        if (width == Integer.BYTES) {
            MemorySegment.copy(OffHeap.MEMORY, ValueLayout.JAVA_INT_UNALIGNED, first, target, 0, count);
            return target;
        }
        for (int row = 0; row < count; row++) {
            target[row] = NarrowInts.get(first, width, row);
        }
        return target;
    }

    /// Computed once, for the whole column that this may be a slice of, so a cached chunk is only scanned once. A
    /// slice of one value gives just that.
    @Override
    public Optional<Range> range() {
        if (type() == DataType.FLOAT || type() == DataType.DOUBLE || length() == 0) {
            return Optional.empty();
        }
        if (range == null && isConstant()) {
            range = Range.of(bits(0));
        }
        if (range == null && whole != null) {
            return whole.range();
        }
        Range known = range;
        if (known == null) {
            range = known = scanRange();
        }
        return Optional.of(known);
    }

    /// Spares the scan, for a caller who knows bounds already.
    public void assumeRange(Range bounds) {
        range = bounds;
    }

    /// Whether it has no nulls and the same bits in every row. It looks no further than the first that differs.
    public boolean isConstant() {
        int width = type().width();
        long end = values + bytes();
        return width > 0
                && length() > 0
                && !mayHaveNulls()
                && MemorySegment.mismatch(OffHeap.MEMORY, values, end - width, OffHeap.MEMORY, values + width, end) < 0;
    }

    private Range scanRange() {
        if (type() == DataType.BOOLEAN) {
            return new Range(0, 1);
        }
        return type().width() == Integer.BYTES ? rangeOfInts(values, length()) : rangeOfAny(type(), values, length());
    }

    private static Range rangeOfInts(long values, int length) {
        int min = Integer.MAX_VALUE;
        int max = Integer.MIN_VALUE;
        for (int row = 0; row < length; row++) {
            int value = OffHeap.getInt(values + 4L * row);
            min = Math.min(min, value);
            max = Math.max(max, value);
        }
        return new Range(min, max);
    }

    private static Range rangeOfAny(DataType type, long values, int length) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        boolean areLongs = type.width() == Long.BYTES;
        for (int row = 0; row < length; row++) {
            long value = areLongs ? OffHeap.getLong(values + 8L * row) : type.read(values, row);
            min = Math.min(min, value);
            max = Math.max(max, value);
        }
        return new Range(min, max);
    }

    @Override
    public long bytes() {
        return type().bytes(length());
    }

    @Override
    FixedColumn view(int from, int length, long validity, List<Column> owned) {
        return new FixedColumn(type(), length, validity, values + type().bytes(from), this, owned);
    }

    @Override
    public FixedColumn share() {
        addHolder();
        return this;
    }
}
