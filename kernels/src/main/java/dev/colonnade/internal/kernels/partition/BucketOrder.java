package dev.colonnade.internal.kernels.partition;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Gather;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.Arrays;

/// Rows sorted by bucket.
///
/// @param rows the positions of the rows, in their new order. The array may be longer.
/// @param offsets bucket `b` has those from `offsets[b]` up to `offsets[b + 1]`
@SuppressWarnings("ArrayRecordComponent")
public record BucketOrder(int[] rows, int[] offsets) {
    /// Keeps the order within each bucket.
    public static BucketOrder of(int[] bucketOfRow, int buckets) {
        int rows = bucketOfRow.length;
        int[] order = new int[rows];
        if (buckets == 1) {
            Arrays.setAll(order, row -> row);
            return new BucketOrder(order, new int[] {0, rows});
        }
        int[] counts = new int[buckets + 1];
        count(bucketOfRow, rows, counts);
        return place(bucketOfRow, rows, counts, buckets, order);
    }

    /// Counts each bucket's rows at the index after its own.
    static void count(int[] bucketOfRow, int rows, int[] counts) {
        for (int row = 0; row < rows; row++) {
            counts[bucketOfRow[row] + 1]++;
        }
    }

    /// Uses up the [#count]s, and writes to `order`. Rows in the bucket after the last are left out.
    static BucketOrder place(int[] bucketOfRow, int rows, int[] counts, int buckets, int[] order) {
        for (int bucket = 0; bucket < buckets; bucket++) {
            counts[bucket + 1] += counts[bucket];
        }
        int[] offsets = Arrays.copyOf(counts, buckets + 1);
        scatter(bucketOfRow, rows, counts, order);
        return new BucketOrder(order, offsets);
    }

    private static void scatter(int[] bucketOfRow, int rows, int[] next, int[] order) {
        for (int row = 0; row < rows; row++) {
            order[next[bucketOfRow[row]]++] = row;
        }
    }

    /// The rows of the buckets from `from` up to `to`, in order.
    public Batch gather(Batch unsorted, int from, int to, MemoryBudget memory) {
        int count = offsets[to] - offsets[from];
        if (to - from == 1 && count == unsorted.rows()) {
            return unsorted.share();
        }
        return Gather.rows(
                unsorted, from == 0 ? rows : Arrays.copyOfRange(rows, offsets[from], offsets[to]), count, memory);
    }
}
