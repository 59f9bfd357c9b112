package dev.colonnade.internal.kernels.sort;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/// Estimates the quantiles of a stream of longs, without randomness, in memory that grows with the logarithm of their
/// number. For one thread.
///
/// A value at level `h` stands for 2^h values. A full level is sorted, and every second value moves up, which shifts
/// any rank by 2^h at most. That happens at most n / (2^h * [#CAPACITY]) times, so each level that has ever been full
/// adds 1 / CAPACITY to the relative error in rank, however sketches were merged: under 0.5% in all for up to 2^32
/// values. Taking the odd and the even values in turn makes most of that cancel.
public final class QuantileSketch {
    /// Fewer values than this are kept as they are, and their quantiles are exact.
    public static final int CAPACITY = 4096;

    private static final class Level {
        long[] values = new long[2];
        int size;
        boolean takesOdd;
    }

    private final List<Level> levels = new ArrayList<>(1);

    public void add(long value) {
        add(0, value);
    }

    private void add(int height, long value) {
        while (levels.size() <= height) {
            levels.add(new Level());
        }
        Level level = levels.get(height);
        if (level.size == level.values.length) {
            level.values = Arrays.copyOf(level.values, 2 * level.size);
        }
        level.values[level.size++] = value;
        if (level.size == CAPACITY) {
            halve(level, height);
        }
    }

    private void halve(Level level, int height) {
        if (height == 0) {
            new Radix().sortSigned(level.values);
        } else {
            // These came in sorted runs, which the JDK merges.
            Arrays.sort(level.values);
        }
        for (int index = level.takesOdd ? 1 : 0; index < CAPACITY; index += 2) {
            add(height + 1, level.values[index]);
        }
        level.takesOdd = !level.takesOdd;
        level.size = 0;
    }

    /// The form to store or send: for each level its size, then its values.
    public long[] pack() {
        var packed = LongBuffer.allocate(
                levels.stream().mapToInt(level -> 1 + level.size).sum());
        levels.forEach(level -> packed.put(level.size).put(level.values, 0, level.size));
        return packed.array();
    }

    /// Adds what another sketch has [#pack]ed.
    public QuantileSketch merge(long[] packed) {
        for (int height = 0, at = 0; at < packed.length; height++) {
            for (long left = packed[at++]; left > 0; left--) {
                add(height, packed[at++]);
            }
        }
        return this;
    }

    /// How many values have been added.
    public long count() {
        return IntStream.range(0, levels.size())
                .mapToLong(height -> (long) levels.get(height).size << height)
                .sum();
    }

    /// About how much of the heap the sketch takes.
    public long bytes() {
        return 64
                + levels.stream()
                        .mapToLong(level -> 48 + 8L * level.values.length)
                        .sum();
    }

    /// One of the values, which about `rank` others come before.
    ///
    /// @param rank from 0 up to [#count]
    public long valueAt(long rank) {
        Objects.checkIndex(rank, count());
        levels.forEach(level -> Arrays.sort(level.values, 0, level.size));
        int[] next = new int[levels.size()];
        long passed = 0;
        while (true) {
            int height = levelOfLeast(next);
            long value = levels.get(height).values[next[height]++];
            passed += 1L << height;
            if (passed > rank) {
                return value;
            }
        }
    }

    private int levelOfLeast(int[] next) {
        int least = -1;
        for (int height = 0; height < next.length; height++) {
            Level level = levels.get(height);
            if (next[height] < level.size
                    && (least < 0 || level.values[next[height]] < levels.get(least).values[next[least]])) {
                least = height;
            }
        }
        return least;
    }
}
