package dev.colonnade.internal.kernels.group;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.StringInterner;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.Arrays;

/// For keys that are one string. An interner has numbered them already, but in the order of a dictionary that it may
/// have adopted, and with no number for null.
final class StringKeyIndex implements KeyIndex {
    /// Where null and code 0 are in `numbers`. The code -1, of a string that is absent, comes between.
    private static final int NULL = 0;

    private static final int FIRST_CODE = 2;

    private final StringInterner interner;

    /// One more than the number of each code, so that zero means none.
    private int[] numbers = new int[FIRST_CODE];

    private int size;

    StringKeyIndex(MemoryBudget memory) {
        interner = new StringInterner(memory);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void reserve(int keys) {
        interner.reserve(keys);
    }

    @Override
    public void add(Batch keys, int[] ids) {
        toPlaces(interner.encode(keys.column(0)), ids);
        if (numbers.length < FIRST_CODE + interner.size()) {
            numbers = Arrays.copyOf(numbers, Math.max(FIRST_CODE + interner.size(), 2 * numbers.length));
        }
        for (int row = 0; row < keys.rows(); row++) {
            if (numbers[ids[row]] == 0) {
                numbers[ids[row]] = ++size;
            }
            ids[row] = numbers[ids[row]] - 1;
        }
    }

    @Override
    public void find(Batch keys, int[] ids) {
        toPlaces(interner.find(keys.column(0)), ids);
        for (int row = 0; row < keys.rows(); row++) {
            ids[row] = numbers[ids[row]] - 1;
        }
    }

    /// Takes over `codes`, and writes where each is in `numbers`.
    private static void toPlaces(FixedColumn codes, int[] places) {
        try (codes) {
            codes.toInts(places);
            for (int row = 0; row < codes.length(); row++) {
                places[row] = codes.isNull(row) ? NULL : FIRST_CODE + places[row];
            }
        }
    }

    @Override
    public void clear() {
        Arrays.fill(numbers, 0, FIRST_CODE + interner.size(), 0);
        interner.close();
        size = 0;
    }

    @Override
    public void close() {
        interner.close();
    }
}
