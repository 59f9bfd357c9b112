package dev.colonnade.internal.kernels.dense;

import java.io.Serializable;
import java.util.Arrays;

/// The count and means of some rows of doubles, and for each pair of columns the sum of the products of their
/// distances from the means. Divided by one less than the count, those sums are the covariance matrix.
public final class CoMoments implements Serializable {
    /// Each task holds a square matrix on the heap, and solving it takes cubic time.
    public static final int MAX_COLUMNS = 2048;

    private final long count;
    private final double[] means;

    /// The lower triangle, by rows.
    private final double[] products;

    /// A number for each pair of columns. It is asked only where `column <= row`.
    @FunctionalInterface
    public interface Triangle {
        double at(int row, int column);
    }

    private CoMoments(long count, double[] means, Triangle triangle) {
        this.count = count;
        this.means = means;
        this.products = new double[index(means.length, 0)];
        for (int row = 0; row < means.length; row++) {
            for (int column = 0; column <= row; column++) {
                products[index(row, column)] = triangle.at(row, column);
            }
        }
    }

    /// Of no rows.
    public static CoMoments none(int columns) {
        return new CoMoments(0, new double[columns], (_, _) -> 0);
    }

    /// From sums over at least one row of the distances from any centre. They lose the fewer digits, the nearer that is
    /// to the means.
    public static CoMoments around(double[] centre, long count, double[] sums, Triangle products) {
        double[] means = new double[centre.length];
        Arrays.setAll(means, column -> centre[column] + sums[column] / count);
        return new CoMoments(
                count, means, (row, column) -> products.at(row, column) - sums[row] / count * sums[column]);
    }

    private static int index(int row, int column) {
        return row * (row + 1) / 2 + column;
    }

    public long count() {
        return count;
    }

    public int columns() {
        return means.length;
    }

    public double mean(int column) {
        return means[column];
    }

    /// The sum for two columns, in either order.
    public double product(int first, int second) {
        return products[index(Math.max(first, second), Math.min(first, second))];
    }

    /// Of the sample, and so NaN for fewer than two rows.
    public double covariance(int first, int second) {
        return count < 2 ? Double.NaN : product(first, second) / (count - 1);
    }

    /// NaN for a constant column. Rounding never takes it past 1, nor a column's own below that.
    public double correlation(int first, int second) {
        double spread = first == second
                ? product(first, first)
                : Math.sqrt(product(first, first)) * Math.sqrt(product(second, second));
        return spread > 0 ? Math.clamp(product(first, second) / spread, -1, 1) : Double.NaN;
    }

    /// Chan, Golub and LeVeque's update, which subtracts no large numbers from each other.
    public CoMoments merge(CoMoments other) {
        if (count == 0 || other.count == 0) {
            return count == 0 ? other : this;
        }
        double share = (double) other.count / (count + other.count);
        double[] distances = new double[columns()];
        Arrays.setAll(distances, column -> other.means[column] - means[column]);
        double[] merged = new double[columns()];
        Arrays.setAll(merged, column -> means[column] + share * distances[column]);
        return new CoMoments(
                count + other.count,
                merged,
                (row, column) -> product(row, column)
                        + other.product(row, column)
                        + count * share * distances[row] * distances[column]);
    }
}
