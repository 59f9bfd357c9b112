package dev.colonnade.bench.features;

import dev.colonnade.Colonnade;
import dev.colonnade.Pair;
import dev.colonnade.PairRdd;
import dev.colonnade.Rdd;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Elements and pairs, each as a list and as a cached dataset.
///
/// @param pairs each element with its position
/// @param others has half of the distinct elements, once each
record Sample<T>(
        Colonnade ctx,
        List<T> list,
        Rdd<T> rdd,
        List<Pair<T, Long>> pairs,
        PairRdd<T, Long> pairRdd,
        List<Pair<T, Long>> others,
        PairRdd<T, Long> otherRdd) {
    private static final int COPIES = 10;

    @SuppressWarnings("NullAway") // Only the features that take nulls get the kind that has some.
    static <T extends Comparable<T>> Sample<T> of(Kind<T> kind, Colonnade ctx, int rows) {
        int bound = rows / COPIES;
        List<T> list = new SplittableRandom(1)
                .ints(rows, 0, bound)
                .mapToObj(number -> kind.make().of(number, bound))
                .toList();
        List<Pair<T, Long>> pairs = numbered(list);
        List<Pair<T, Long>> others = numbered(IntStream.range(0, bound / 2)
                .mapToObj(half -> kind.make().of(2 * half, bound))
                .distinct()
                .toList());
        var sample = new Sample<>(
                ctx,
                list,
                ctx.parallelize(list).cache(),
                pairs,
                ctx.parallelizePairs(pairs).cache(),
                others,
                ctx.parallelizePairs(others).cache());
        Stream.of(sample.rdd, sample.pairRdd, sample.otherRdd).forEach(dataset -> dataset.count());
        return sample;
    }

    private static <T> List<Pair<T, Long>> numbered(List<T> keys) {
        return IntStream.range(0, keys.size())
                .mapToObj(index -> Pair.of(keys.get(index), (long) index))
                .toList();
    }

    Stream<T> stream() {
        return list.parallelStream();
    }

    Stream<Pair<T, Long>> pairStream() {
        return pairs.parallelStream();
    }

    /// A slice for each of the dataset's partitions.
    Stream<List<T>> parts() {
        long size = list.size();
        int parts = rdd.getNumPartitions();
        return IntStream.range(0, parts)
                .parallel()
                .mapToObj(part -> list.subList((int) (size * part / parts), (int) (size * (part + 1) / parts)));
    }

    IntStream positions() {
        return IntStream.range(0, list.size()).parallel();
    }

    /// The others by their keys.
    Map<Object, Long> index() {
        return others.parallelStream().collect(Collectors.toConcurrentMap(Sample::key, Pair::value));
    }

    static Object key(Pair<?, ?> pair) {
        return masked(pair.key());
    }

    /// A concurrent map takes no null.
    static Object masked(@Nullable Object key) {
        return key == null ? Optional.empty() : key;
    }
}
