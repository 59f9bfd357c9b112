package dev.colonnade.internal.ml.step;

/// Searches numbers that are in ascending order, and may repeat.
final class Ascending {
    private Ascending() {}

    /// How many of them are at most `x`.
    static int countUpTo(double[] numbers, double x) {
        int low = 0;
        for (int length = numbers.length; length > 1; length -= length / 2) {
            low += numbers[low + length / 2] <= x ? length / 2 : 0;
        }
        return low + (numbers[low] <= x ? 1 : 0);
    }
}
