package dev.colonnade.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.Colonnade;
import dev.colonnade.Contexts;
import dev.colonnade.DoubleRdd;
import dev.colonnade.HashPartitioner;
import dev.colonnade.Pair;
import dev.colonnade.PairRdd;
import dev.colonnade.Rdd;
import dev.colonnade.RddLike;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaDoubleRDD;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.extension.RegisterExtension;

/// For tests that put one question to both engines.
abstract class Twins {
    @RegisterExtension
    final Contexts contexts = new Contexts();

    final Colonnade ours = contexts.open();
    final JavaSparkContext spark = Spark.CONTEXT;

    /// The same dataset in both engines.
    record Both<O, S>(O ours, S spark) {}

    Both<Rdd<Integer>, JavaRDD<Integer>> numbers(int count, int partitions) {
        List<Integer> numbers = IntStream.range(0, count).boxed().toList();
        return new Both<>(ours.parallelize(numbers, partitions), spark.parallelize(numbers, partitions));
    }

    Both<DoubleRdd, JavaDoubleRDD> doubles(List<Double> values, int partitions) {
        return new Both<>(ours.parallelizeDoubles(values, partitions), spark.parallelizeDoubles(values, partitions));
    }

    <K, V> Both<PairRdd<K, V>, JavaPairRDD<K, V>> pairs(List<Pair<K, V>> pairs, int partitions) {
        return new Both<>(ours.parallelizePairs(pairs, partitions), Spark.parallelize(pairs, partitions));
    }

    /// Five keys, with values of both signs.
    Both<PairRdd<Integer, Integer>, JavaPairRDD<Integer, Integer>> pairs(int partitions) {
        return pairs(
                IntStream.range(0, 40)
                        .mapToObj(n -> Pair.of(n % 5, n * 7 % 23 - 15))
                        .toList(),
                partitions);
    }

    Both<PairRdd<Integer, Integer>, JavaPairRDD<Integer, Integer>> hashed(int partitions) {
        var pairs = pairs(2);
        return new Both<>(
                pairs.ours().partitionBy(new HashPartitioner(partitions)),
                pairs.spark().partitionBy(new org.apache.spark.HashPartitioner(partitions)));
    }

    /// Both have the same number and kind of partitions, and the same text in each, in any order.
    static void assertSamePartitions(RddLike<?, ?> actual, JavaRDDLike<?, ?> expected) {
        assertSameLayout(actual, expected);
        assertThat(sorted(actual.glom().collect())).isEqualTo(sorted(Spark.partitions(expected)));
    }

    /// Like [#assertSamePartitions], and in the same order.
    static void assertSameOrder(RddLike<?, ?> actual, JavaRDDLike<?, ?> expected) {
        assertSameLayout(actual, expected);
        assertThat(actual.glom().collect())
                .hasToString(Spark.partitions(expected).stream()
                        .map(ArrayList::new)
                        .toList()
                        .toString());
    }

    static void assertSameLayout(RddLike<?, ?> actual, JavaRDDLike<?, ?> expected) {
        assertThat(actual.getNumPartitions()).as("partitions").isEqualTo(expected.getNumPartitions());
        assertThat(kindOf(actual.partitioner().orElse(null)))
                .isEqualTo(kindOf(expected.partitioner().orNull()));
    }

    private static String kindOf(Object partitioner) {
        return partitioner == null ? "no partitioner" : partitioner.getClass().getSimpleName();
    }

    private static List<List<String>> sorted(List<? extends List<?>> partitions) {
        return partitions.stream()
                .map(elements -> elements.stream().map(String::valueOf).sorted().toList())
                .toList();
    }

    /// Both give equal answers, or throw the same kind of the JDK's exceptions.
    static void assertSameOutcome(String question, Callable<Object> actual, Callable<Object> expected) {
        assertThat(outcome(actual)).as(question).isEqualTo(outcome(expected));
    }

    private static Object outcome(Callable<Object> question) {
        try {
            return question.call();
        } catch (Exception failure) {
            return Stream.<Class<?>>iterate(failure.getClass(), Class::getSuperclass)
                    .filter(type -> type.getName().startsWith("java."))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
