package dev.colonnade.internal.kernels.partition;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchBuilder;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.FixedColumnBuilder;
import dev.colonnade.internal.column.Recodings;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.kernels.offload.Placement;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Resource;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Collects rows into runs that are sorted by bucket, keeping the order within each. A run is short enough to be sorted
/// inside the cache, and long enough that a bucket's share of it is worth fetching.
public final class BucketSorter implements Resource {
    private static final int RUN_ROWS = 4 * Batch.MAX_ROWS;

    private static final int MIN_ROWS_PER_BUCKET = 1 << 13;

    private final Buckets buckets;
    private final BatchBuilder rows;
    private final FixedColumnBuilder hashes;
    private final KernelContext context;
    private @Nullable HashFilter wanted;
    private int[] bucketOfRow = {};
    private int[] order = {};

    /// @param offsets bucket `b` has the rows from `offsets[b]` up to `offsets[b + 1]`
    @SuppressWarnings("ArrayRecordComponent")
    public record Run(Batch rows, int[] offsets) {}

    /// @param firstCoded the first column whose strings may stay codes
    public BucketSorter(List<DataType> types, int firstCoded, Buckets buckets, KernelContext context) {
        this.buckets = buckets;
        this.rows = new BatchBuilder(types, column -> column >= firstCoded, Recodings.NONE, 0, context.memory());
        this.hashes = new FixedColumnBuilder(DataType.INT, 0, context.memory());
        this.context = context;
    }

    /// Leaves out of the runs the rows whose hash does not pass.
    public void keepOnly(HashFilter hashes) {
        wanted = hashes;
    }

    /// @param batchHashes the [KeyHash] of each row
    public void add(Batch batch, FixedColumn batchHashes) {
        hashes.append(batchHashes, 0, batch.rows());
        rows.append(batch, 0, batch.rows());
    }

    public boolean isEmpty() {
        return rows.rows() == 0;
    }

    /// Whether the run must be taken before another batch is added.
    public boolean isFull() {
        return rows.rows() > RUN_ROWS - Batch.MAX_ROWS
                || rows.bytes() >= context.memory().batchBytes();
    }

    public Run takeRun() {
        try (Batch unsorted = rows.build();
                FixedColumn runHashes = hashes.build()) {
            return run(unsorted, runHashes);
        }
    }

    /// Whether a batch is long enough to be a run by itself, which spares collecting it.
    public boolean isRunAlready(Batch batch) {
        return isEmpty() && batch.rows() >= (long) MIN_ROWS_PER_BUCKET * buckets.count();
    }

    /// The run of a batch that [#isRunAlready].
    public Run runOf(Batch batch, FixedColumn batchHashes) {
        try (Batch unsorted = rows.buildFrom(batch, 0, batch.rows())) {
            return run(unsorted, batchHashes);
        }
    }

    private Run run(Batch unsorted, FixedColumn runHashes) {
        if (buckets.count() == 1 && wanted == null) {
            return new Run(unsorted.share(), new int[] {0, unsorted.rows()});
        }
        BucketOrder sorted = sortOnDevice(runHashes).orElseGet(() -> sort(runHashes));
        return new Run(sorted.gather(unsorted, 0, buckets.count(), context.memory()), sorted.offsets());
    }

    /// Sorting a run costs less than sending it, so the device does this only when it is required.
    private Optional<BucketOrder> sortOnDevice(FixedColumn runHashes) {
        Placement placement = context.placement();
        return placement.isRequired() && runHashes.length() > 0 && wanted == null
                ? placement.attempt(runHashes.length(), device -> Optional.of(device.partition(runHashes, buckets)))
                : Optional.empty();
    }

    private BucketOrder sort(FixedColumn runHashes) {
        int count = runHashes.length();
        if (order.length < count) {
            order = new int[count];
            bucketOfRow = new int[count];
        }
        buckets.toBuckets(runHashes.toInts(bucketOfRow), count);
        // Unwanted rows go to a bucket after the last.
        int[] next = new int[buckets.count() + 2];
        if (wanted == null) {
            BucketOrder.count(bucketOfRow, count, next);
        } else {
            countWanted(wanted, runHashes.values(), bucketOfRow, count, next);
        }
        return BucketOrder.place(bucketOfRow, count, next, buckets.count(), order);
    }

    /// The filter is tested while each count waits for the one before.
    private static void countWanted(HashFilter filter, long hashes, int[] bucketOfRow, int rows, int[] counts) {
        int beyond = counts.length - 2;
        for (int row = 0; row < rows; row++) {
            int bucket = beyond + ((bucketOfRow[row] - beyond) & -filter.bitOf(OffHeap.getInt(hashes + 4L * row)));
            bucketOfRow[row] = bucket;
            counts[bucket + 1]++;
        }
    }

    @Override
    public void close() {
        rows.close();
        hashes.close();
    }
}
