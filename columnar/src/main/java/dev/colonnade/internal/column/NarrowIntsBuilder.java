package dev.colonnade.internal.column;

import dev.colonnade.internal.memory.MemoryBudget;

/// Builds the codes of a [DictionaryColumn] as [NarrowInts], and widens them when the dictionary outgrows them.
public final class NarrowIntsBuilder extends ColumnBuilder {
    private final int expectedRows;
    private final MemoryBudget memory;
    private DataType type;
    private FixedColumnBuilder codes;

    /// @param narrowest the type to start with
    public NarrowIntsBuilder(DataType narrowest, int expectedRows, MemoryBudget memory) {
        this.expectedRows = expectedRows;
        this.memory = memory;
        this.type = narrowest;
        this.codes = new FixedColumnBuilder(type, expectedRows, memory);
    }

    @Override
    public int length() {
        return codes.length();
    }

    @Override
    long bytes() {
        return codes.bytes();
    }

    /// @param source codes of any width
    @Override
    public void append(Column source, int from, int to) {
        source.range().ifPresent(range -> widenFor(range.max()));
        if (source.type() == type) {
            codes.append(source, from, to);
        } else {
            convert((FixedColumn) source, from, to);
        }
    }

    private void convert(FixedColumn source, int from, int to) {
        int sourceWidth = source.type().width();
        int width = type.width();
        long first = source.values() + (long) sourceWidth * from;
        long target = codes.extendLike(source, from, to);
        for (int row = 0, rows = to - from; row < rows; row++) {
            NarrowInts.put(target, width, row, NarrowInts.get(first, sourceWidth, row));
        }
    }

    /// Appends, for each of some rows, what `table` has at the position of its code.
    ///
    /// @param entries more than any value in the table
    void appendTranslated(FixedColumn source, int from, int to, int[] table, int entries) {
        widenFor(entries - 1);
        int sourceWidth = source.type().width();
        int width = type.width();
        long first = source.values() + (long) sourceWidth * from;
        long target = codes.extendLike(source, from, to);
        for (int row = 0, rows = to - from; row < rows; row++) {
            NarrowInts.put(target, width, row, table[NarrowInts.get(first, sourceWidth, row)]);
        }
    }

    private void widenFor(long max) {
        DataType needed = NarrowInts.typeFor(max);
        if (needed.width() <= type.width()) {
            return;
        }
        try (FixedColumn soFar = length() == 0 ? null : codes.build()) {
            codes.close();
            type = needed;
            codes = new FixedColumnBuilder(type, expectedRows, memory);
            if (soFar != null) {
                convert(soFar, 0, soFar.length());
            }
        }
    }

    @Override
    public FixedColumn build() {
        return codes.build();
    }

    @Override
    public void close() {
        codes.close();
    }
}
