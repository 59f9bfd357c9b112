package dev.colonnade.internal.shuffle;

import dev.colonnade.internal.memory.HeapScale;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Cuts an order of keys at some bounds. Range `r` has the keys after bound `r - 1`, up to and including bound `r`.
///
/// A range is two buckets: `2r` for the keys before its bound, and `2r + 1` for those equal to it. A key that is too
/// frequent to fit in memory is likely to become a bound, and its bucket then needs neither sorting nor splitting.
///
/// @param bounds distinct, and in order
public record KeyRanges(Ordering ordering, List<@Nullable Object> bounds) implements Serializable {
    /// Every task holds all the bounds, so of long keys there are few.
    private static final long MAX_BOUND_BYTES = 1 << 20;

    /// A key that stands for `weight` rows.
    public record Sampled(@Nullable Object key, double weight) implements Serializable {}

    /// At most `wanted` ranges of about the same weight. Unless the sample is empty or one range is asked for, there
    /// is a bound.
    public static KeyRanges of(List<Sampled> sample, int wanted, Ordering ordering) {
        double keyBytes = sample.stream()
                .mapToLong(next -> HeapScale.weigh(next.key()))
                .average()
                .orElse(0);
        int count = (int) Math.min(wanted, 2 + MAX_BOUND_BYTES / (1 + keyBytes));
        List<Sampled> sorted = new ArrayList<>(sample);
        sorted.sort((left, right) -> ordering.compare(left.key(), right.key()));
        double share = sorted.stream().mapToDouble(Sampled::weight).sum() / count;
        List<@Nullable Object> bounds = new ArrayList<>();
        double weight = 0;
        for (Sampled next : sorted) {
            weight += next.weight();
            if (bounds.size() < count - 1
                    && weight >= share * (bounds.size() + 1)
                    && (bounds.isEmpty() || ordering.compare(bounds.getLast(), next.key()) < 0)) {
                bounds.add(next.key());
            }
        }
        return new KeyRanges(ordering, bounds);
    }

    public int count() {
        return bounds.size() + 1;
    }

    int buckets() {
        return 2 * count();
    }

    int bucketOf(@Nullable Object key) {
        int found = Collections.binarySearch(bounds, key, ordering);
        return found >= 0 ? 2 * found + 1 : 2 * (-found - 1);
    }
}
