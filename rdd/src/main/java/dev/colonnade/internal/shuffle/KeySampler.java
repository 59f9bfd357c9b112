package dev.colonnade.internal.shuffle;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Gather;
import dev.colonnade.internal.memory.HeapScale;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Samples the keys of a stream of unknown length, and looks only at the rows that it picks.
///
/// Each row has a random rank, and the sample is the rows whose rank is under a threshold that halves whenever there
/// are too many. The ranks depend only on the rows' positions, not on how they are cut into batches.
public final class KeySampler {
    /// Of long keys, fewer are sampled.
    private static final long WANTED_BYTES = 8 << 20;

    private final MemoryBudget memory;
    private final SplittableRandom random = new SplittableRandom(0);
    private final List<Pick> picks = new ArrayList<>();
    private int wanted;
    private double threshold = 1;
    private long rowsSeen;
    private long nextPosition;

    private static final class Pick {
        final long position;
        final double rank;

        @Nullable
        Object key;

        Pick(long position, double rank) {
            this.position = position;
            this.rank = rank;
        }
    }

    /// The sample has between `wanted` and twice as many keys, roughly, or all.
    public KeySampler(int wanted, MemoryBudget memory) {
        this.wanted = wanted;
        this.memory = memory;
    }

    /// @param keysOf gives the key of each row of a batch that it borrows
    public void add(Batch rows, Function<Batch, List<@Nullable Object>> keysOf) {
        long first = rowsSeen;
        rowsSeen += rows.rows();
        while (nextPosition < rowsSeen) {
            pick();
        }
        int from = picks.size();
        while (from > 0 && picks.get(from - 1).position >= first) {
            from--;
        }
        List<Pick> fresh = picks.subList(from, picks.size());
        if (fresh.isEmpty()) {
            return;
        }
        int[] positions =
                fresh.stream().mapToInt(pick -> (int) (pick.position - first)).toArray();
        try (Batch picked = Gather.rows(rows, positions, positions.length, memory)) {
            Iterator<@Nullable Object> keys = keysOf.apply(picked).iterator();
            fresh.forEach(pick -> pick.key = keys.next());
        }
        wanted = Math.clamp(
                WANTED_BYTES / Math.max(1, HeapScale.weigh(fresh.getFirst().key)), Math.min(wanted, 4), wanted);
    }

    /// Takes the next row that is under the threshold, and jumps over those that are not.
    private void pick() {
        picks.add(new Pick(nextPosition, random.nextDouble() * threshold));
        if (picks.size() > 2 * wanted) {
            threshold /= 2;
            picks.removeIf(pick -> pick.rank >= threshold);
        }
        nextPosition += 1 + (long) (Math.log1p(-random.nextDouble()) / Math.log1p(-threshold));
    }

    public List<KeyRanges.Sampled> sample() {
        double weight = (double) rowsSeen / picks.size();
        return picks.stream()
                .map(pick -> new KeyRanges.Sampled(pick.key, weight))
                .toList();
    }
}
