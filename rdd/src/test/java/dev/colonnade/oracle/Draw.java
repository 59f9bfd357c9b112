package dev.colonnade.oracle;

import dev.colonnade.Pair;
import dev.colonnade.oracle.Target.Way;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.LongStream;

/// Random arguments for the steps of one chain.
///
/// @param isForSpark whether Spark runs the chain too
record Draw<K, V>(Random random, Kind<K> keys, Kind<V> values, int distinct, boolean isLifted, boolean isForSpark) {
    private static final int FEW_ROWS = 12;
    private static final long LARGE_ROWS = 1 << 17;

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    Functions<K, V> functions() {
        return new Functions<>(keys, values, distinct, random.nextInt(), isLifted ? null : new LongAdder());
    }

    int partitions() {
        return oneOf(List.of(1, 2, 3, 7, FEW_ROWS + 1));
    }

    Target<K> target() {
        return new Target<>(oneOf(List.of(Way.values())), partitions(), keys);
    }

    /// Whether the methods for which Spark compares with Scala's `==` have the answer that `equals` gives.
    boolean keysCompareAlike() {
        return !isForSpark || keys.equalsAsInScala();
    }

    boolean pairsCompareAlike() {
        return keysCompareAlike() && (!isForSpark || values.equalsAsInScala());
    }

    /// Spark fails on a null that it has to put in an `Optional`.
    boolean valuesFitOptional() {
        return !isForSpark || !(values instanceof Kind.Nullables);
    }

    /// A step that gives a new dataset in the context of its input.
    Step<K, V> source(int mostRows) {
        int partitions = oneOf(List.of(1, 2, 7, FEW_ROWS + 1));
        int rows = random.nextInt(12) == 0 ? 0 : 1 + random.nextInt(partitions > FEW_ROWS ? FEW_ROWS : mostRows);
        List<Pair<K, V>> pairs =
                LongStream.range(0, rows).mapToObj(functions()::pair).toList();
        return new Step<K, V>(
                        "parallelize",
                        rdd -> rdd.context().parallelizePairs(pairs, partitions),
                        _ -> Spark.parallelize(pairs, partitions),
                        _ -> Expected.parallelize(pairs, partitions))
                .with(rows + " rows", partitions);
    }

    /// Likewise, of a few rows that a filter picks from so many that joins take the ways of large inputs.
    Step<K, V> thinnedSource(int mostRows) {
        int partitions = oneOf(List.of(1, 2, 7));
        int rows = partitions * (1 + random.nextInt(mostRows / partitions));
        long step = Math.ceilDiv(LARGE_ROWS, rows);
        Functions<K, V> f = functions();
        List<Pair<K, V>> pairs = LongStream.range(0, rows).mapToObj(f::pair).toList();
        return new Step<K, V>(
                        "thinned range",
                        rdd -> rdd.context()
                                .range(0, rows * step, partitions)
                                .filter(number -> number % step == 0)
                                .mapToPair(number -> f.pair(number / step)),
                        _ -> Spark.parallelize(pairs, partitions),
                        _ -> Expected.parallelize(pairs, partitions))
                .with(rows + " rows", partitions);
    }

    /// The second input of an operator: a new dataset, perhaps with a partitioner, or one made from the first.
    Step<K, V> other() {
        return switch (random.nextInt(4)) {
            case 0 -> NarrowSteps.filter(functions()).then(limit(60));
            case 1 -> source(20).then(KeyedSteps.partitionBy(target()));
            default -> source(20);
        };
    }

    /// Keeps products small.
    private Step<K, V> limit(int rows) {
        return new Step<>("small", rdd -> rdd, rdd -> rdd, expected -> {
            Undefined.unless(expected.pairs().size() <= rows);
            return expected;
        });
    }
}
