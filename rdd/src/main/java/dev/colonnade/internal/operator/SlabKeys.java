package dev.colonnade.internal.operator;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchBuilder;
import dev.colonnade.internal.column.Gather;
import dev.colonnade.internal.kernels.group.KeyIndex;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.shape.Shape;

/// Numbers the keys of a slab in order of arrival, and keeps each once.
final class SlabKeys implements Resource {
    private final KeyIndex index;
    private final BatchBuilder distinct;
    private final MemoryBudget memory;
    private final int[] numbers = new int[Batch.MAX_ROWS];

    SlabKeys(Shape key, KeyIndex index, MemoryBudget memory) {
        this.index = index;
        this.distinct = new BatchBuilder(key.columnTypes(), 0, memory);
        this.memory = memory;
        index.clear();
    }

    int count() {
        return index.size();
    }

    /// The number of each row's key, in an array that the next call overwrites.
    ///
    /// @param keys at most [Batch#MAX_ROWS]
    int[] number(Batch keys) {
        int next = index.size();
        index.add(keys, numbers);
        int[] firstRows = new int[index.size() - next];
        for (int row = 0, found = 0; found < firstRows.length; row++) {
            if (numbers[row] == next + found) {
                firstRows[found++] = row;
            }
        }
        try (Batch fresh = Gather.rows(keys, firstRows, firstRows.length, memory)) {
            distinct.append(fresh, 0, fresh.rows());
        }
        return numbers;
    }

    /// Each key, at the row of its number.
    Batch build() {
        return distinct.build();
    }

    @Override
    public void close() {
        distinct.close();
    }
}
