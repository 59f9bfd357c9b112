package dev.colonnade.internal.kernels.sort;

import java.util.Arrays;

/// Sorts longs that are not negative, and whose low bits are a tag that ascends already.
///
/// Counting passes go over the highest bits that vary, and only over enough of them to tell most values apart. The few
/// values that still tie are then sorted in the same way, or by insertion.
final class Radix {
    private static final int MAX_INSERTION = 24;
    private static final int MAX_DIGIT_BITS = 12;

    /// With this many bits more than it takes to number the values, about one in 32 ties.
    private static final int SPARE_BITS = 5;

    private final int[] lowStarts = new int[1 << MAX_DIGIT_BITS];
    private final int[] highStarts = new int[1 << MAX_DIGIT_BITS];
    private long[] scratch = {};

    static int bitLength(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(value);
    }

    /// @param varying has a bit set wherever two of the values differ, except in their tags
    void sort(long[] values, int from, int to, long varying) {
        if (to - from <= MAX_INSERTION) {
            insert(values, from, to);
            return;
        }
        if (scratch.length < to - from) {
            scratch = new long[values.length];
        }
        int top = bitLength(varying);
        int width = top - Long.numberOfTrailingZeros(varying);
        int countBits = bitLength(to - from);
        if (width <= Math.min(MAX_DIGIT_BITS, countBits + 1)) {
            sortByDigit(values, from, to, top - width, width);
            return;
        }
        int digitBits = Math.min(MAX_DIGIT_BITS, Math.ceilDiv(Math.min(width, countBits + SPARE_BITS), 2));
        int shift = Math.max(0, top - 2 * digitBits);
        sortByTwoDigits(values, from, to, shift, digitBits);
        long lower = varying & ~(-1L << shift);
        if (lower != 0) {
            sortTies(values, from, to, shift, lower);
        }
    }

    /// Sorts any longs, without tags.
    void sortSigned(long[] values) {
        int negative = 0;
        for (int index = 0; index < values.length; index++) {
            long value = values[index];
            values[index] = values[negative];
            values[negative] = value;
            negative += (int) (value >>> 63);
        }
        sortOfOneSign(values, 0, negative);
        sortOfOneSign(values, negative, values.length);
    }

    private void sortOfOneSign(long[] values, int from, int to) {
        long varying = from == to ? 0 : varying(values, from, to);
        if (varying != 0) {
            sort(values, from, to, varying);
        }
    }

    private void sortByDigit(long[] values, int from, int to, int shift, int bits) {
        int mask = (1 << bits) - 1;
        int[] starts = lowStarts;
        Arrays.fill(starts, 0, mask + 1, 0);
        for (int index = from; index < to; index++) {
            starts[(int) (values[index] >>> shift) & mask]++;
        }
        countsToStarts(starts, mask, 0);
        scatter(values, from, to, shift, mask, starts, scratch);
        System.arraycopy(scratch, 0, values, from, to - from);
    }

    private void sortByTwoDigits(long[] values, int from, int to, int shift, int bits) {
        int mask = (1 << bits) - 1;
        int[] low = lowStarts;
        int[] high = highStarts;
        Arrays.fill(low, 0, mask + 1, 0);
        Arrays.fill(high, 0, mask + 1, 0);
        for (int index = from; index < to; index++) {
            int digits = (int) (values[index] >>> shift);
            low[digits & mask]++;
            high[(digits >>> bits) & mask]++;
        }
        countsToStarts(low, mask, 0);
        countsToStarts(high, mask, from);
        scatter(values, from, to, shift, mask, low, scratch);
        scatter(scratch, 0, to - from, shift + bits, mask, high, values);
    }

    static void countsToStarts(int[] counts, int last, int first) {
        int start = first;
        for (int digit = 0; digit <= last; digit++) {
            int count = counts[digit];
            counts[digit] = start;
            start += count;
        }
    }

    private static void scatter(long[] source, int from, int to, int shift, int mask, int[] starts, long[] target) {
        for (int index = from; index < to; index++) {
            long value = source[index];
            target[starts[(int) (value >>> shift) & mask]++] = value;
        }
    }

    /// Each level takes several bits off `lower`, so the recursion is shallow.
    private void sortTies(long[] values, int from, int to, int shift, long lower) {
        // Equal values are in order already, by their tags. Looking only for those that are not keeps the branch
        // predictable.
        for (int index = from + 1; index < to; index++) {
            if (values[index - 1] > values[index]) {
                int start = startOfTie(values, from, index, shift);
                int end = endOfTie(values, index - 1, to, shift);
                sort(values, start, end, varying(values, start, end) & lower);
                index = end;
            }
        }
    }

    static int startOfTie(long[] values, int from, int inside, int shift) {
        int start = inside;
        while (start > from && (values[inside] ^ values[start - 1]) >>> shift == 0) {
            start--;
        }
        return start;
    }

    /// The first place from `from` whose value equals the next one above the bit `shift`, or else `to`.
    static int nextTie(long[] values, int from, int to, int shift) {
        for (int index = from; index < to - 1; index++) {
            if ((values[index] ^ values[index + 1]) >>> shift == 0) {
                return index;
            }
        }
        return to;
    }

    static int endOfTie(long[] values, int start, int to, int shift) {
        int end = start + 2;
        while (end < to && (values[start] ^ values[end]) >>> shift == 0) {
            end++;
        }
        return end;
    }

    /// The bits in which any two of the values differ.
    static long varying(long[] values, int from, int to) {
        long first = values[from];
        long varying = 0;
        for (int index = from; index < to; index++) {
            varying |= values[index] ^ first;
        }
        return varying;
    }

    private static void insert(long[] values, int from, int to) {
        for (int index = from + 1; index < to; index++) {
            long value = values[index];
            int place = index;
            for (; place > from && values[place - 1] > value; place--) {
                values[place] = values[place - 1];
            }
            values[place] = value;
        }
    }
}
