package dev.colonnade.internal.shuffle;

import dev.colonnade.internal.block.Block;
import dev.colonnade.internal.block.BlockWriter;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.ObjectColumn;
import dev.colonnade.internal.kernels.partition.BucketSorter;
import dev.colonnade.internal.kernels.partition.Buckets;
import dev.colonnade.internal.kernels.partition.HashFilter;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import org.jspecify.annotations.Nullable;

/// Fills a block with runs of rows that are sorted by bucket.
final class ShuffleWriter implements Resource {
    private final Buckets buckets;
    private final Router router;

    private final BlockWriter block;
    private final Task task;
    private @Nullable Current current;
    private boolean keepsCodedKeys;
    private @Nullable HashFilter wanted;

    private record Current(Shape shape, BucketSorter sorter) {}

    ShuffleWriter(Buckets buckets, Router router, BlockWriter block, Task task) {

        this.buckets = buckets;
        this.router = router;
        this.block = block;
        this.task = task;
    }

    /// Lets the strings of keys stay codes, as those of values do, which pays where there will be many more rows than
    /// strings. Call it before any rows are written.
    void keepCodedKeys() {
        keepsCodedKeys = true;
    }

    /// Likewise drops the rows whose key does not pass. The router must give hashes.
    void keepOnly(HashFilter keys) {
        wanted = keys;
    }

    void write(Rows rows) {
        if (rows.count() > 1 && rows.batch().hasMoreTextThan(task.memory().batchBytes())) {
            writeRange(rows, 0, rows.count() / 2);
            writeRange(rows, rows.count() / 2, rows.count());
            return;
        }
        if (current == null || !current.shape().equals(rows.shape())) {
            endShape();
            current = new Current(
                    rows.shape(),
                    new BucketSorter(
                            rows.shape().columnTypes(),
                            keepsCodedKeys ? 0 : Pairs.keyColumns(rows.shape()),
                            buckets,
                            task.kernels()));
            if (wanted != null) {
                current.sorter().keepOnly(wanted);
            }
        }
        // Found now, while the objects are in order, it goes with them into each run and to each reader.
        for (Column column : rows.batch().columns()) {
            if (column instanceof ObjectColumn objects) {
                objects.soleClass();
            }
        }
        BucketSorter sorter = current.sorter();
        try (FixedColumn codes = router.route(rows)) {
            if (sorter.isRunAlready(rows.batch())) {
                store(rows.shape(), sorter.runOf(rows.batch(), codes));
            } else {
                sorter.add(rows.batch(), codes);
            }
        }
        if (sorter.isFull()) {
            store(rows.shape(), sorter.takeRun());
        }
    }

    private void writeRange(Rows rows, int from, int to) {
        try (var part = new Rows(rows.shape(), rows.batch().range(from, to, task.memory()))) {
            write(part);
        }
    }

    private void store(Shape shape, BucketSorter.Run run) {
        if (run.rows().rows() == 0) {
            run.rows().close();
        } else {
            block.add(new Rows(shape, run.rows()), run.offsets());
        }
    }

    private void endShape() {
        if (current != null && !current.sorter().isEmpty()) {
            store(current.shape(), current.sorter().takeRun());
        }
        close();
    }

    Block finish() {
        endShape();
        return block.finish();
    }

    @Override
    public void close() {
        if (current != null) {
            current.sorter().close();
            current = null;
        }
    }
}
