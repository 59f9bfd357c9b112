package dev.colonnade.internal.kernels.simd;

import dev.colonnade.internal.kernels.dense.Tiles;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/// [Tiles] in vectors. It may be loaded only where [VectorSupport#preferred] is present.
///
/// Four rows by two vectors of the tile stay in registers: enough sums to hide the latency of a fused multiply-add, and
/// few enough for the sixteen registers of AVX2.
public final class VectorTiles implements Tiles {
    /// Two vectors must fit a row of the tile.
    private static final VectorSpecies<Double> SPECIES =
            DoubleVector.SPECIES_PREFERRED.length() >= SIZE / 2 ? DoubleVector.SPECIES_256 : DoubleVector.SPECIES_128;

    private static final int LANES = SPECIES.length();

    @Override
    public void multiplyAdd(double[] left, double[] right, int steps, double[] tile) {
        for (int i = 0; i < SIZE; i += 4) {
            for (int j = 0; j < SIZE; j += 2 * LANES) {
                multiplyAdd(left, i, right, j, steps, tile);
            }
        }
    }

    private static void multiplyAdd(double[] left, int i, double[] right, int j, int steps, double[] tile) {
        int corner = i * SIZE + j;
        DoubleVector low0 = DoubleVector.fromArray(SPECIES, tile, corner);
        DoubleVector high0 = DoubleVector.fromArray(SPECIES, tile, corner + LANES);
        DoubleVector low1 = DoubleVector.fromArray(SPECIES, tile, corner + SIZE);
        DoubleVector high1 = DoubleVector.fromArray(SPECIES, tile, corner + SIZE + LANES);
        DoubleVector low2 = DoubleVector.fromArray(SPECIES, tile, corner + 2 * SIZE);
        DoubleVector high2 = DoubleVector.fromArray(SPECIES, tile, corner + 2 * SIZE + LANES);
        DoubleVector low3 = DoubleVector.fromArray(SPECIES, tile, corner + 3 * SIZE);
        DoubleVector high3 = DoubleVector.fromArray(SPECIES, tile, corner + 3 * SIZE + LANES);
        for (int at = 0; at < steps * SIZE; at += SIZE) {
            DoubleVector low = DoubleVector.fromArray(SPECIES, right, at + j);
            DoubleVector high = DoubleVector.fromArray(SPECIES, right, at + j + LANES);
            DoubleVector factor = DoubleVector.broadcast(SPECIES, left[at + i]);
            low0 = factor.fma(low, low0);
            high0 = factor.fma(high, high0);
            factor = DoubleVector.broadcast(SPECIES, left[at + i + 1]);
            low1 = factor.fma(low, low1);
            high1 = factor.fma(high, high1);
            factor = DoubleVector.broadcast(SPECIES, left[at + i + 2]);
            low2 = factor.fma(low, low2);
            high2 = factor.fma(high, high2);
            factor = DoubleVector.broadcast(SPECIES, left[at + i + 3]);
            low3 = factor.fma(low, low3);
            high3 = factor.fma(high, high3);
        }
        low0.intoArray(tile, corner);
        high0.intoArray(tile, corner + LANES);
        low1.intoArray(tile, corner + SIZE);
        high1.intoArray(tile, corner + SIZE + LANES);
        low2.intoArray(tile, corner + 2 * SIZE);
        high2.intoArray(tile, corner + 2 * SIZE + LANES);
        low3.intoArray(tile, corner + 3 * SIZE);
        high3.intoArray(tile, corner + 3 * SIZE + LANES);
    }
}
