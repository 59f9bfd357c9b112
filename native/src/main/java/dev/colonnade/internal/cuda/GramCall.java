package dev.colonnade.internal.cuda;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.cuda.blas.DenseAlgebra;
import dev.colonnade.internal.cuda.blas.DeviceMatrix;
import dev.colonnade.internal.cuda.memory.Mirror;
import dev.colonnade.internal.kernels.dense.CoMoments;
import dev.colonnade.internal.memory.OffHeap;
import java.util.Arrays;

/// Multiplies each slice by its own transpose, and adds up the products in order. With the slice's column of ones, the
/// last row of that holds the sums of the columns.
final class GramCall {
    private final double[] centre;
    private final int size;
    private final double[] total;

    GramCall(double[] centre) {
        this.centre = centre;
        size = centre.length + 1;
        total = new double[size * size];
    }

    CoMoments run(MatrixFeed feed, long rows) {
        feed.run(0, this::start);
        double[] sums = Arrays.copyOfRange(total, centre.length * size, total.length - 1);
        return CoMoments.around(centre, rows, sums, (row, column) -> total[row * size + column]);
    }

    private Runnable start(DeviceMatrix slice, DenseAlgebra algebra, Mirror output) {
        long bytes = DataType.DOUBLE.bytes(total.length);
        output.reserve(bytes).clear(0, bytes);
        algebra.addGram(slice, DeviceMatrix.byColumns(output.device(0), size, size));
        output.download(0, bytes);
        return () -> Arrays.setAll(total, index -> total[index] + OffHeap.getDouble(output.host(8L * index)));
    }
}
