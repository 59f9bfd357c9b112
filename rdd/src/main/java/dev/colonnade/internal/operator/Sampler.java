package dev.colonnade.internal.operator;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Decides how often each element is in a sample, from its partition and position alone, and perhaps its key.
public sealed interface Sampler extends Serializable {
    int MAX_MEAN = 1_000_000;

    /// How far a fraction that was computed may be above 1.
    double ROUNDING = 1e-6;

    /// Is asked about each element of a partition in turn.
    interface Draws {
        int next(@Nullable Object key);

        /// Passes over up to `most` elements that it knows are not taken, and returns how many.
        default int skip(int most) {
            return 0;
        }
    }

    Draws start(int partition);

    /// Whether the elements are pairs, and [Draws] has to be given their keys.
    default boolean needsKeys() {
        return false;
    }

    static Sampler of(boolean withReplacement, double fraction, long seed) {
        check(fraction, withReplacement);
        return withReplacement ? new WithReplacement(seed, fraction) : new Between(seed, 0, fraction);
    }

    static Sampler byKey(boolean withReplacement, Map<?, Double> fractions, long seed) {
        fractions.values().forEach(fraction -> check(fraction, withReplacement));
        return new ByKey(seed, withReplacement, new HashMap<>(fractions));
    }

    private static void check(double fraction, boolean withReplacement) {
        if (!(fraction >= 0 && fraction <= (withReplacement ? MAX_MEAN : 1 + ROUNDING))) {
            throw new IllegalArgumentException(
                    "A sample's fraction must be from 0 to " + (withReplacement ? MAX_MEAN : 1) + ", not " + fraction);
        }
    }

    /// Samplers that share all the elements out between them.
    static List<Sampler> split(double[] weights, long seed) {
        double[] ends = weights.clone();
        Arrays.parallelPrefix(ends, Double::sum);
        double total = ends.length == 0 ? 0 : ends[ends.length - 1];
        if (!(total > 0 && Double.isFinite(total)) || Arrays.stream(weights).anyMatch(weight -> weight < 0)) {
            throw new IllegalArgumentException(
                    "Weights must be finite and not negative, and one must be positive: " + Arrays.toString(weights));
        }
        return IntStream.range(0, ends.length)
                .<Sampler>mapToObj(
                        share -> new Between(seed, share == 0 ? 0 : ends[share - 1] / total, ends[share] / total))
                .toList();
    }

    private static SplittableRandom random(long seed, int partition) {
        return new SplittableRandom(new SplittableRandom(new SplittableRandom(seed).nextLong() + partition).nextLong());
    }

    /// A Poisson variate, by inversion. A large mean is taken in parts, since `exp(-mean)` would underflow.
    private static int poisson(double mean, SplittableRandom random) {
        int count = 0;
        for (double left = mean; left > 0; left -= 100) {
            double part = Math.min(left, 100);
            double probability = Math.exp(-part);
            double rest = random.nextDouble() - probability;
            for (int events = 1; rest > 0 && probability > 0; events++, count++) {
                probability *= part / events;
                rest -= probability;
            }
        }
        return count;
    }

    /// Keeps the elements whose uniform draw is from `from` up to `to`, so samples with one seed can share the
    /// range out.
    record Between(long seed, double from, double to) implements Sampler {
        @Override
        public Draws start(int partition) {
            SplittableRandom random = random(seed, partition);
            return _ -> {
                double draw = random.nextDouble();
                // The signs of the differences, which spare a branch that cannot be predicted.
                return (int)
                        ((~Double.doubleToRawLongBits(draw - from) & Double.doubleToRawLongBits(draw - to)) >>> 63);
            };
        }
    }

    record WithReplacement(long seed, double mean) implements Sampler {
        @Override
        public Draws start(int partition) {
            SplittableRandom random = random(seed, partition);
            return _ -> poisson(mean, random);
        }
    }

    record ByKey(long seed, boolean withReplacement, Map<?, Double> fractions) implements Sampler {
        @Override
        public Draws start(int partition) {
            SplittableRandom random = random(seed, partition);
            return key -> {
                Double fraction = fractions.get(key);
                if (fraction == null) {
                    throw new NoSuchElementException("sampleByKey was given no fraction for the key " + key);
                }
                return withReplacement ? poisson(fraction, random) : random.nextDouble() < fraction ? 1 : 0;
            };
        }

        @Override
        public boolean needsKeys() {
            return true;
        }
    }

    /// @param starts the position of each partition's first element in the whole dataset
    /// @param positions ascending, each as often as it is wanted
    @SuppressWarnings("ArrayRecordComponent")
    record At(List<Long> starts, long[] positions) implements Sampler {
        /// @param starts also has the number of elements, at its end
        public static At random(List<Long> starts, int count, boolean withReplacement, SplittableRandom random) {
            long size = starts.getLast();
            if (withReplacement) {
                return new At(
                        starts,
                        size == 0
                                ? new long[0]
                                : random.longs(count, 0, size).sorted().toArray());
            }
            // Floyd's algorithm.
            Set<Long> chosen = new HashSet<>();
            for (long last = Math.max(0, size - count); last < size; last++) {
                if (!chosen.add(random.nextLong(last + 1))) {
                    chosen.add(last);
                }
            }
            return new At(
                    starts, chosen.stream().mapToLong(Long::longValue).sorted().toArray());
        }

        @Override
        public Draws start(int partition) {
            long start = starts.get(partition);
            return new Draws() {
                private long position = start;
                private int next = (int) Arrays.stream(positions)
                        .takeWhile(wanted -> wanted < start)
                        .count();

                @Override
                public int next(@Nullable Object key) {
                    int first = next;
                    while (next < positions.length && positions[next] == position) {
                        next++;
                    }
                    position++;
                    return next - first;
                }

                @Override
                public int skip(int most) {
                    int skipped = next == positions.length ? most : (int) Math.min(most, positions[next] - position);
                    position += skipped;
                    return skipped;
                }
            };
        }
    }
}
