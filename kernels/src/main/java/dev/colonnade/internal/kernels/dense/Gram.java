package dev.colonnade.internal.kernels.dense;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.memory.OffHeap;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/// Takes the [CoMoments] of batches on the CPU, in one pass. A step of each sum is a row, and a panel holds eight
/// columns. For one thread.
public final class Gram {
    /// Two panels of this many rows fit the first-level cache.
    private static final int BLOCK_ROWS = 128;

    /// The centre is the mean of one row in so many. Those rows bound how far it can lie from the mean of all, so that
    /// in any order of rows the correction cancels at most six bits.
    private static final int SAMPLED = 64;

    private final double[][] panels;

    /// The lower triangle of tiles.
    private final double[][][] products;

    public Gram(int columns) {
        panels = new double[Tiles.panels(columns)][BLOCK_ROWS * Tiles.SIZE];
        products = new double[panels.length][][];
        Arrays.setAll(products, row -> new double[row + 1][Tiles.SIZE * Tiles.SIZE]);
    }

    /// A point near the means of some batches, which are not empty and have `DOUBLE` columns without nulls.
    public static double[] centre(List<Batch> batches) {
        double[] centre = new double[batches.getFirst().width()];
        Arrays.setAll(centre, column -> centre(batches, column));
        return centre;
    }

    /// Measured from the first value, so that a constant column has its own value and sums of exactly zero.
    private static double centre(List<Batch> batches, int column) {
        double first = OffHeap.getDouble(values(batches.getFirst(), column));
        double sum = 0;
        long count = 0;
        for (Batch batch : batches) {
            long values = values(batch, column);
            int rows = Math.ceilDiv(batch.rows(), SAMPLED);
            for (int row = 0; row < rows; row++) {
                sum += OffHeap.getDouble(values + 8L * row) - first;
            }
            count += rows;
        }
        return first + sum / count;
    }

    /// @param batch not empty, of `DOUBLE` columns without nulls
    public CoMoments of(Batch batch, Tiles tiles) {
        double[] centre = centre(List.of(batch));
        double[] sums = new double[batch.width()];
        Stream.of(products).flatMap(Stream::of).forEach(tile -> Arrays.fill(tile, 0));
        for (int from = 0; from < batch.rows(); from += BLOCK_ROWS) {
            int rows = Math.min(BLOCK_ROWS, batch.rows() - from);
            for (int column = 0; column < batch.width(); column++) {
                sums[column] += pack(values(batch, column) + 8L * from, rows, centre[column], column);
            }
            multiply(rows, tiles);
        }
        return CoMoments.around(centre, batch.rows(), sums, this::product);
    }

    private static long values(Batch batch, int column) {
        return ((FixedColumn) batch.column(column)).values();
    }

    /// Returns the sum of the distances from the centre.
    private double pack(long values, int rows, double centre, int column) {
        double[] panel = panels[column / Tiles.SIZE];
        int lane = column % Tiles.SIZE;
        double sum = 0;
        for (int row = 0; row < rows; row++) {
            double distance = OffHeap.getDouble(values + 8L * row) - centre;
            panel[row * Tiles.SIZE + lane] = distance;
            sum += distance;
        }
        return sum;
    }

    private void multiply(int rows, Tiles tiles) {
        for (int left = 0; left < panels.length; left++) {
            for (int right = 0; right <= left; right++) {
                tiles.multiplyAdd(panels[left], panels[right], rows, products[left][right]);
            }
        }
    }

    private double product(int row, int column) {
        double[] tile = products[row / Tiles.SIZE][column / Tiles.SIZE];
        return tile[row % Tiles.SIZE * Tiles.SIZE + column % Tiles.SIZE];
    }
}
