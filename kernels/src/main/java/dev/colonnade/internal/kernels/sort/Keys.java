package dev.colonnade.internal.kernels.sort;

import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.column.Batch;
import java.util.List;

/// The key columns of a borrowed batch.
final class Keys {
    private final KeyColumn[] columns;

    Keys(KeyColumn... columns) {
        this.columns = columns;
    }

    Keys(Batch batch, List<SortKey> keys) {
        this(Lists.map(keys, key -> KeyColumn.of(batch, key)).toArray(KeyColumn[]::new));
    }

    static List<SortKey> checked(List<SortKey> keys) {
        if (keys.isEmpty()) {
            throw new IllegalArgumentException("An order needs at least one key");
        }
        return List.copyOf(keys);
    }

    KeyColumn column(int key) {
        return columns[key];
    }

    /// Whether rows are equal wherever the words of the first column are.
    boolean areDecidedByWords() {
        return columns.length == 1 && columns[0] instanceof FixedKey && !columns[0].column.mayHaveNulls();
    }

    int compare(int row, Keys other, int otherRow) {
        int order = 0;
        for (int key = 0; order == 0 && key < columns.length; key++) {
            order = columns[key].compare(row, other.columns[key], otherRow);
        }
        return order;
    }
}
