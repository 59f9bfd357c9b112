package dev.colonnade.internal.action;

import java.util.List;

/// Collects from the first partitions until there are `count` elements, guessing how many it needs as Spark does.
public record Take(int count) implements Rounds<Collected> {
    /// How many times more partitions a round takes than all before it, at most.
    private static final long SCALE_UP = 4;

    /// How far a round overshoots what the partitions so far suggest, since another round costs more.
    private static final double MARGIN = 1.5;

    @Override
    public long partitionsAfter(List<Collected> results) {
        long found = Collected.size(results);
        if (found >= count) {
            return 0;
        }
        if (found == 0) {
            return Math.max(1, SCALE_UP * results.size());
        }
        return Math.min(SCALE_UP * results.size(), (long) Math.ceil(MARGIN * (count - found) * results.size() / found));
    }

    @Override
    public Collect actionAfter(List<Collected> results) {
        return new Collect((int) (count - Collected.size(results)), false);
    }
}
