package dev.colonnade.internal.kernels.dense;

/// [Tiles] without vectors. It keeps two rows by four columns of the tile in registers.
public final class ScalarTiles implements Tiles {
    @Override
    public void multiplyAdd(double[] left, double[] right, int steps, double[] tile) {
        for (int i = 0; i < SIZE; i += 2) {
            for (int j = 0; j < SIZE; j += 4) {
                multiplyAdd(left, i, right, j, steps, tile);
            }
        }
    }

    private static void multiplyAdd(double[] left, int i, double[] right, int j, int steps, double[] tile) {
        int upper = i * SIZE + j;
        int lower = upper + SIZE;
        double sum00 = tile[upper];
        double sum01 = tile[upper + 1];
        double sum02 = tile[upper + 2];
        double sum03 = tile[upper + 3];
        double sum10 = tile[lower];
        double sum11 = tile[lower + 1];
        double sum12 = tile[lower + 2];
        double sum13 = tile[lower + 3];
        for (int at = 0; at < steps * SIZE; at += SIZE) {
            double first = left[at + i];
            double second = left[at + i + 1];
            sum00 = Math.fma(first, right[at + j], sum00);
            sum01 = Math.fma(first, right[at + j + 1], sum01);
            sum02 = Math.fma(first, right[at + j + 2], sum02);
            sum03 = Math.fma(first, right[at + j + 3], sum03);
            sum10 = Math.fma(second, right[at + j], sum10);
            sum11 = Math.fma(second, right[at + j + 1], sum11);
            sum12 = Math.fma(second, right[at + j + 2], sum12);
            sum13 = Math.fma(second, right[at + j + 3], sum13);
        }
        tile[upper] = sum00;
        tile[upper + 1] = sum01;
        tile[upper + 2] = sum02;
        tile[upper + 3] = sum03;
        tile[lower] = sum10;
        tile[lower + 1] = sum11;
        tile[lower + 2] = sum12;
        tile[lower + 3] = sum13;
    }
}
