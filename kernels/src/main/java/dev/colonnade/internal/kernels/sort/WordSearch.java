package dev.colonnade.internal.kernels.sort;

import java.util.Arrays;

/// Finds many words at once among a few thousand sorted ones, without a branch that depends on them.
///
/// A table on the high bits says where to start. Binary search does the rest, in as many steps as the fullest cell
/// of the table needs. Each step is a pass over all the words, so that their loads overlap.
final class WordSearch {
    private static final int MAX_TABLE_BITS = 15;

    /// Padded with the largest word, so that no step runs off the end.
    private final long[] sorted;

    private final long min;
    private final long max;
    private final int shift;
    private final int[] startOfCell;
    private final int firstStep;

    /// @param words at least one
    WordSearch(long[] words) {
        min = words[0];
        max = words[words.length - 1];
        int rangeBits = Radix.bitLength(max - min);
        int dropped = Math.max(0, rangeBits - Radix.bitLength(words.length));
        while (dropped > Math.max(0, rangeBits - MAX_TABLE_BITS) && fullestCell(words, dropped) > 1) {
            dropped--;
        }
        shift = dropped;
        startOfCell = new int[cell(max) + 2];
        for (long word : words) {
            startOfCell[cell(word) + 1]++;
        }
        for (int cell = 1; cell < startOfCell.length; cell++) {
            startOfCell[cell] += startOfCell[cell - 1];
        }
        firstStep = Integer.highestOneBit(fullestCell(words, shift));
        sorted = Arrays.copyOf(words, words.length + 2 * firstStep);
        Arrays.fill(sorted, words.length, sorted.length, Long.MAX_VALUE);
    }

    private static int fullestCell(long[] words, int shift) {
        int fullest = 1;
        for (int last = 1; last < words.length; last++) {
            if ((words[last] - words[0]) >>> shift == (words[last - fullest] - words[0]) >>> shift) {
                fullest++;
            }
        }
        return fullest;
    }

    private int cell(long word) {
        return (int) ((Math.min(Math.max(word, min), max) - min) >>> shift);
    }

    /// The word at a place that [#countBelow] gave.
    long word(int place) {
        return sorted[place];
    }

    /// Writes how many of the sorted words are below each of the first `count` of `words`.
    void countBelow(long[] words, int count, int[] places) {
        for (int index = 0; index < count; index++) {
            places[index] = startOfCell[cell(words[index])];
        }
        for (int step = firstStep; step > 0; step /= 2) {
            advance(words, count, places, step);
        }
    }

    private void advance(long[] words, int count, int[] places, int step) {
        for (int index = 0; index < count; index++) {
            int place = places[index];
            places[index] = place + (step & maskIfBelow(sorted[place + step - 1], words[index]));
        }
    }

    /// The sign of the difference, corrected for overflow. The JIT compiler may turn `<` into a branch.
    private static int maskIfBelow(long left, long right) {
        long difference = left - right;
        return (int) ((difference ^ ((left ^ right) & (difference ^ left))) >> 63);
    }
}
