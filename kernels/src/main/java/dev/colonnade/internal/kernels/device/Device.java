package dev.colonnade.internal.kernels.device;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.Range;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.kernels.dense.CoMoments;
import dev.colonnade.internal.kernels.dense.LinearMap;
import dev.colonnade.internal.kernels.loop.Loop;
import dev.colonnade.internal.kernels.partition.BucketOrder;
import dev.colonnade.internal.kernels.partition.Buckets;
import dev.colonnade.internal.memory.Resource;
import java.util.List;
import java.util.Optional;

/// A GPU. Safe to share between threads.
///
/// The operations return when their results are on the host, and give nothing if a row faulted: the CPU then runs the
/// wave and raises the exception. Each throws [DeviceException] if the device fails, and then holds no more memory than
/// before, apart from columns that became resident.
public interface Device extends Resource {
    /// The model, architecture and memory, in words.
    String describe();

    /// Whether a copy of a column is on the device. Copies of [Column#isCached] columns stay there after their first
    /// use, until the column is freed or the room is needed.
    boolean holds(Column column);

    /// The bits of each of the scan's writes, which are all [Write.Reduce], over the kept rows.
    Optional<long[]> reduce(Loop.Scan scan, Wave wave);

    /// A column for each of the scan's writes, which are all [Write.Store], with just the kept rows, in order.
    Optional<Batch> project(Loop.Scan scan, Wave wave);

    /// One row for each distinct key among the kept rows, in any order. The columns are all `LONG`: the integers of the
    /// key, then the bits of each of the scan's writes, which are all [Write.Reduce].
    ///
    /// @param key of `INT` and `LONG` expressions, possibly none
    /// @param ranges bounds on each of them, in every row of the wave
    Optional<Batch> group(Loop.Scan scan, List<Expr> key, List<Range> ranges, Wave wave);

    /// Sorts rows by the bucket of their hash, keeping the order within each bucket.
    ///
    /// @param hashes an `INT` column
    BucketOrder partition(FixedColumn hashes, Buckets buckets);

    /// The co-moments of a wave of `DOUBLE` columns without nulls.
    ///
    /// @param centre near the mean of each column
    CoMoments coMoments(Wave wave, double[] centre);

    /// A `DOUBLE` column for each of the map's outputs, given one for each of its inputs.
    Batch multiply(Wave wave, LinearMap map);
}
