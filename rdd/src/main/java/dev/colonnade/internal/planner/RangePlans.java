package dev.colonnade.internal.planner;

import dev.colonnade.Pair;
import dev.colonnade.function.Function;
import dev.colonnade.internal.action.SampleKeys;
import dev.colonnade.internal.engine.Engine;
import dev.colonnade.internal.engine.Failures;
import dev.colonnade.internal.engine.Request;
import dev.colonnade.internal.lift.EngineCode;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.plan.Untyped;
import dev.colonnade.internal.shuffle.KeyRanges;
import dev.colonnade.internal.shuffle.Ordering;
import dev.colonnade.internal.shuffle.Partitioning;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The plans that deal in ranges of keys.
@EngineCode
public final class RangePlans {
    /// Each partition is cut further, into ranges that can be sorted inside the cache.
    private static final int ROWS_PER_RANGE = 1 << 15;

    /// With more than this in all, a range's share of each run would be too short to fetch.
    private static final int MAX_RANGES = 512;

    private static final int SAMPLED_PER_RANGE = 8;

    /// Uneven partitions cost more than uneven ranges inside one.
    private static final int SAMPLED_PER_PARTITION = 60;

    /// The sample is sorted as objects, which takes about this many times longer for each key.
    private static final int MIN_ROWS_PER_SAMPLED = 16;

    private static final int MAX_SAMPLED = 1_000_000;

    private RangePlans() {}

    /// Cuts the keys into ranges of about the same size, with a job that samples them. There are fewer partitions
    /// than asked for if there are too few distinct keys.
    public static Partitioning.ByRange sample(Engine engine, PlanNode pairs, int partitions, Ordering ordering) {
        long forRanges =
                (long) Math.min(SAMPLED_PER_RANGE * MAX_RANGES / 2.0, pairs.roughRows() / MIN_ROWS_PER_SAMPLED);
        long wanted = Math.clamp((long) SAMPLED_PER_PARTITION * partitions, forRanges, MAX_SAMPLED);
        var action = new SampleKeys((int) Math.ceilDiv(wanted, Math.max(1, pairs.partitions())) + SAMPLED_PER_RANGE);
        List<KeyRanges.Sampled> sample = engine.run(Request.of(pairs, action).asPreview()).stream()
                .flatMap(List::stream)
                .toList();
        double rows = sample.stream().mapToDouble(KeyRanges.Sampled::weight).sum();
        int each = Math.clamp((long) (rows / ROWS_PER_RANGE / partitions), 1, Math.max(1, MAX_RANGES / partitions));
        KeyRanges ranges =
                Failures.whileMerging(() -> KeyRanges.of(sample, Math.multiplyExact(partitions, each), ordering));
        int count = Math.min(partitions, ranges.count());
        return new Partitioning.ByRange(
                ranges,
                IntStream.range(0, count)
                        .mapToObj(partition -> (int) ((long) ranges.count() * partition / count))
                        .toList());
    }

    /// The pairs whose key is from `lower` to `upper`, from just the partitions that can have any.
    public static PlanNode between(PlanNode pairs, Ordering ordering, @Nullable Object lower, @Nullable Object upper) {
        PlanNode candidates = pairs;
        if (pairs.partitioning().orElse(null) instanceof Partitioning.ByRange ranges
                && Objects.equals(ranges.ranges().ordering().comparator(), ordering.comparator())) {
            int[] ends = Failures.whileMerging(() -> IntStream.of(ranges.partitionOf(lower), ranges.partitionOf(upper))
                    .sorted()
                    .toArray());
            candidates = NarrowPlans.partitionsOf(pairs, ends[0], ends[1] + 1, ends[1] + 1 - ends[0]);
        }
        Function<Pair<?, ?>, Boolean> isBetween =
                pair -> ordering.rawCompare(pair.key(), lower) >= 0 && ordering.rawCompare(pair.key(), upper) <= 0;

        return candidates.then(new RowStep.Filter(Untyped.of(isBetween)));
    }
}
