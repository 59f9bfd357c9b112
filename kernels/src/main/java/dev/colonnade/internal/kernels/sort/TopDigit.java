package dev.colonnade.internal.kernels.sort;

import java.util.Arrays;

/// One counting pass over the highest bits in which some words differ. It keeps its arrays from one call to the next.
final class TopDigit {
    private static final int MAX_BITS = 11;

    /// A digit has about 2 to this many rows, which keeps the passes over the counts short.
    private static final int SPARED_BITS = 2;

    /// Where the rows of each digit end.
    private final int[] ends = new int[1 << MAX_BITS];

    private int digits;
    private int first;
    private int[] scratch = {};

    /// Sorts `rows` from `from` up to `to` by the digit of the word at the same place, keeping ties in order.
    ///
    /// @return whether words with the same digit are equal
    boolean sort(long[] words, int[] rows, int from, int to) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int index = from; index < to; index++) {
            min = Math.min(min, words[index]);
            max = Math.max(max, words[index]);
        }
        int bits = Math.clamp(Radix.bitLength(to - from) - SPARED_BITS, 1, MAX_BITS);
        int shift = Math.max(0, Radix.bitLength(max - min) - bits);
        first = from;
        digits = (int) ((max - min) >>> shift) + 1;
        if (digits == 1) {
            ends[0] = to;
        } else {
            findStarts(words, from, to, min, shift);
            scatter(words, rows, from, to, min, shift);
        }
        return shift == 0;
    }

    private void findStarts(long[] words, int from, int to, long min, int shift) {
        Arrays.fill(ends, 0, digits, 0);
        for (int index = from; index < to; index++) {
            ends[(int) ((words[index] - min) >>> shift)]++;
        }
        Radix.countsToStarts(ends, digits - 1, from);
    }

    /// Moves each start on to its end.
    private void scatter(long[] words, int[] rows, int from, int to, long min, int shift) {
        scratch = scratch.length < to - from ? new int[rows.length] : scratch;
        System.arraycopy(rows, from, scratch, 0, to - from);
        for (int index = from; index < to; index++) {
            rows[ends[(int) ((words[index] - min) >>> shift)]++] = scratch[index - from];
        }
    }

    /// The first digit from `digit` whose rows reach beyond a place.
    int at(int place, int digit) {
        int found = digit;
        while (ends[found] <= place) {
            found++;
        }
        return found;
    }

    int start(int digit) {
        return digit == 0 ? first : ends[digit - 1];
    }

    int end(int digit) {
        return ends[digit];
    }
}
