package dev.colonnade.internal.kernels.sort;

import dev.colonnade.internal.column.Batch;
import java.util.Arrays;
import java.util.List;

/// Turns away rows that cannot be among the first `count` of their group, because that many earlier rows beat them. It
/// keeps no rows: only each group's best words, as a heap with the worst on top. For one thread.
public final class Contenders {
    private final List<SortKey> order;
    private final int count;
    private long[] heaps = {};
    private final long[] words = new long[Batch.MAX_ROWS];

    public Contenders(List<SortKey> order, int count) {
        this.order = Keys.checked(order);
        this.count = count;
    }

    /// Writes the rows that are still in the race to `positions`, and returns how many there are.
    ///
    /// @param rows at most [Batch#MAX_ROWS]
    /// @param groups the group of each row, less than `groupCount`
    public int select(Batch rows, int[] groups, int groupCount, int[] positions) {
        reserve(Math.multiplyExact(groupCount, count));
        KeyColumn key = KeyColumn.of(rows, order.getFirst());
        key.words(0, rows.rows(), words);
        boolean tiesLose = order.size() == 1 && key instanceof FixedKey;
        int passed = 0;
        for (int row = 0; row < rows.rows(); row++) {
            int top = groups[row] * count;
            long word = words[row];
            if (word < heaps[top]) {
                replaceTop(top, word);
                positions[passed++] = row;
            } else if (word == heaps[top] && !(tiesLose && isUnambiguous(word))) {
                positions[passed++] = row;
            }
        }
        return passed;
    }

    /// The extreme words also stand for null, and the greatest for an empty place.
    private static boolean isUnambiguous(long word) {
        return word != Long.MIN_VALUE && word != Long.MAX_VALUE;
    }

    private void reserve(int length) {
        int before = heaps.length;
        if (before < length) {
            heaps = Arrays.copyOf(heaps, Math.max(length, before + before / 2));
            Arrays.fill(heaps, before, heaps.length, Long.MAX_VALUE);
        }
    }

    private void replaceTop(int top, long word) {
        int hole = 0;
        for (int child = 1; child < count; child = 2 * hole + 1) {
            if (child + 1 < count && heaps[top + child + 1] > heaps[top + child]) {
                child++;
            }
            if (heaps[top + child] <= word) {
                break;
            }
            heaps[top + hole] = heaps[top + child];
            hole = child;
        }
        heaps[top + hole] = word;
    }

    /// Forgets the groups.
    public void clear() {
        Arrays.fill(heaps, Long.MAX_VALUE);
    }
}
