package dev.colonnade.internal.kernels.dense;

/// The inner loop of every matrix product: it multiplies two panels into a tile.
///
/// A panel holds [#SIZE] numbers for each step of a sum, one step after another. A tile is `SIZE` by `SIZE`, by rows.
///
/// ```
/// for each step:  tile[i][j] = fma(left[step][i], right[step][j], tile[i][j])
/// ```
///
/// Vectors run across `j` and never along the sum, so every implementation gives the same bits at every width.
public interface Tiles {
    int SIZE = 8;

    void multiplyAdd(double[] left, double[] right, int steps, double[] tile);

    /// How many panels hold `count` numbers for each step.
    static int panels(int count) {
        return Math.ceilDiv(count, SIZE);
    }
}
