package dev.colonnade.bench.features;

import dev.colonnade.internal.action.DistinctCounter;
import java.util.function.ToLongFunction;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/// Java has no estimate of distinct values, and an exact set is far more work. So its side borrows the counter.
final class Estimates {
    private static final double DEVIATION = 0.02;

    private Estimates() {}

    static <T extends @Nullable Object> Collector<T, ?, Long> distinct(ToLongFunction<T> hash) {
        return Collector.of(
                () -> new DistinctCounter(DEVIATION),
                (counter, element) -> counter.addHash(DistinctCounter.scramble(hash.applyAsLong(element))),
                DistinctCounter::merge,
                DistinctCounter::estimate);
    }
}
