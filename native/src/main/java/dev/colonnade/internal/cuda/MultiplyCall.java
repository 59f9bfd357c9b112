package dev.colonnade.internal.cuda;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.cuda.blas.DeviceMatrix;
import dev.colonnade.internal.cuda.memory.Mirror;
import dev.colonnade.internal.cuda.memory.Span;
import dev.colonnade.internal.cuda.memory.Workspace;
import dev.colonnade.internal.kernels.dense.LinearMap;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import java.util.List;

/// Multiplies each slice by a [LinearMap]'s weights, which are uploaded once.
final class MultiplyCall {
    private final LinearMap map;
    private final MemoryBudget memory;
    private int rowsDone;

    MultiplyCall(LinearMap map, MemoryBudget memory) {
        this.map = map;
        this.memory = memory;
    }

    Batch run(MatrixFeed feed, int rows) {
        DeviceMatrix weights = uploadWeights(feed.workspace());
        try (Batch results =
                Batch.generate(rows, map.outputs(), _ -> FixedColumn.allocate(DataType.DOUBLE, rows, memory))) {
            feed.run(map.outputs(), (slice, algebra, output) -> {
                long bytes = map.outputs() * DataType.DOUBLE.bytes(slice.rows());
                algebra.multiply(
                        DeviceMatrix.byColumns(slice.address(), slice.rows(), map.inputs()),
                        weights,
                        DeviceMatrix.byColumns(output.reserve(bytes).device(0), slice.rows(), map.outputs()));
                output.download(0, bytes);
                return () -> append(output, slice.rows(), results);
            });
            return results.share();
        }
    }

    private DeviceMatrix uploadWeights(Workspace workspace) {
        try (var weights = FixedColumn.allocate(DataType.DOUBLE, map.inputs() * map.outputs(), memory)) {
            for (int index = 0; index < weights.length(); index++) {
                OffHeap.putDouble(
                        weights.values() + 8L * index, map.weight(index / map.inputs(), index % map.inputs()));
            }
            return DeviceMatrix.byColumns(workspace.upload(List.of(Span.values(weights))), map.inputs(), map.outputs());
        }
    }

    private void append(Mirror output, int rows, Batch results) {
        long columnBytes = DataType.DOUBLE.bytes(rows);
        for (int index = 0; index < results.width(); index++) {
            long target = ((FixedColumn) results.column(index)).values() + DataType.DOUBLE.bytes(rowsDone);
            OffHeap.copy(output.host(index * columnBytes), target, columnBytes);
        }
        rowsDone += rows;
    }
}
