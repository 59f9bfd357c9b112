package dev.colonnade.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.ColonnadeException;
import dev.colonnade.Pair;
import dev.colonnade.PairRdd;
import dev.colonnade.Rdd;
import java.util.List;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaPairRDD;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Partitions and partitioners, where Spark's rules are easy to get wrong.
class LayoutsTest extends Twins {
    @ParameterizedTest
    @CsvSource({"2, 1", "2, 19", "2, 20", "2, 21", "1, 9", "1, 10"})
    void aDefaultPartitionerIsAnInputsUnlessThatIsTenTimesTooSmall(int hashed, int plain) {
        var left = hashed(hashed);
        var right = pairs(plain);
        assertSameLayout(left.ours().join(right.ours()), left.spark().join(right.spark()));
        assertSameLayout(right.ours().cogroup(left.ours()), right.spark().cogroup(left.spark()));
        assertSameLayout(right.ours().subtractByKey(left.ours()), right.spark().subtractByKey(left.spark()));
        assertSameLayout(left.ours().subtractByKey(right.ours()), left.spark().subtractByKey(right.spark()));
        assertSameLayout(left.ours().groupBy(Pair::value), left.spark().groupBy(tuple -> tuple._2()));
    }

    @Test
    void aRangePartitionerIsPassedOn() {
        PairRdd<Integer, Integer> actual = pairs(3).ours().sortByKey();
        JavaPairRDD<Integer, Integer> expected = pairs(3).spark().sortByKey();
        assertSameLayout(actual.reduceByKey(Integer::sum), expected.reduceByKey(Integer::sum));
        assertSameLayout(actual.join(hashed(3).ours()), expected.join(hashed(3).spark()));
        assertSameLayout(hashed(3).ours().join(actual), hashed(3).spark().join(expected));
        assertSameLayout(actual.union(actual), expected.union(expected));
        assertSameLayout(actual.distinct(), expected.distinct());
    }

    @Test
    @SuppressWarnings("unchecked") // Spark's varargs are not marked as safe.
    void aUnionKeepsAPartitionerThatAllItsPartitionsShare() {
        var three = hashed(3);
        var four = hashed(4);
        PairRdd<Integer, Integer> none = PairRdd.fromRdd(ours.emptyRDD());
        JavaPairRDD<Integer, Integer> sparksNone = JavaPairRDD.fromJavaRDD(spark.emptyRDD());
        assertSamePartitions(
                three.ours().union(hashed(3).ours()),
                three.spark().union(hashed(3).spark()));
        assertSamePartitions(three.ours().union(four.ours()), three.spark().union(four.spark()));
        assertSamePartitions(none.union(three.ours()), sparksNone.union(three.spark()));
        assertSamePartitions(none.union(none), sparksNone.union(sparksNone));
        assertSamePartitions(
                ours.union(three.ours(), none, three.ours()), spark.union(three.spark(), sparksNone, three.spark()));
        assertSamePartitions(
                ours.union(three.ours(), three.ours(), four.ours()),
                spark.union(three.spark(), three.spark(), four.spark()));
    }

    @Test
    @SuppressWarnings({"unchecked", "rawtypes"}) // As jobs do, for want of generic arrays.
    void aUnionTakesAnArray() {
        var numbers = numbers(5, 2);
        Rdd<Integer> union = ours.union(List.of(numbers.ours(), numbers.ours()).toArray(new Rdd[0]));
        assertSameOrder(union, spark.union(numbers.spark(), numbers.spark()));
    }

    @Test
    void distinctKeepsAPartitionerWithoutAShuffle() {
        var twice = hashed(3);
        PairRdd<Integer, Integer> actual = twice.ours().union(twice.ours());
        JavaPairRDD<Integer, Integer> expected = twice.spark().union(twice.spark());
        assertSamePartitions(actual.distinct(), expected.distinct());
        assertSameLayout(actual.distinct(4), expected.distinct(4));

        assertThat(actual.cache().count()).isEqualTo(80);
        assertThat(actual.distinct().count()).isEqualTo(40);
        assertThat(ours.lastJob().shuffledRows()).isZero();
    }

    @Test
    void subtractAndIntersectionLeaveNoPartitioner() {
        var left = hashed(3);
        var right = pairs(List.of(Pair.of(0, -15), Pair.of(1, -8), Pair.of(1, 99)), 5);
        assertSamePartitions(left.ours().subtract(right.ours()), left.spark().subtract(right.spark()));
        assertSameLayout(right.ours().subtract(left.ours()), right.spark().subtract(left.spark()));
        assertSameLayout(left.ours().intersection(right.ours()), left.spark().intersection(right.spark()));
        assertSameLayout(left.ours().intersection(left.ours()), left.spark().intersection(left.spark()));
    }

    @Test
    void subtractGivesADatasetsOwnPartitionerTheKeys() {
        var byUser = new Target<>(Target.Way.USER, 4, new Kind.Ints());
        var left = pairs(2);
        var right = pairs(List.of(Pair.of(0, -15), Pair.of(1, 99)), 5);
        assertSamePartitions(
                left.ours().partitionBy(byUser.ours(left.ours())).subtract(right.ours(), byUser.ours(left.ours())),
                left.spark()
                        .partitionBy(byUser.spark(left.spark()))
                        .subtract(right.spark(), byUser.spark(left.spark())));
    }

    @ParameterizedTest
    @CsvSource({"7, 1", "7, 3", "7, 5", "7, 7", "7, 9", "10, 4"})
    void coalesceJoinsNeighbours(int from, int to) {
        var numbers = numbers(30, from);
        assertSameOrder(numbers.ours().coalesce(to), numbers.spark().coalesce(to));
        assertSameLayout(hashed(from).ours().coalesce(to), hashed(from).spark().coalesce(to));
    }

    @Test
    void positionsAreSparks() {
        var left = numbers(11, 4);
        var right = numbers(3, 5);
        assertSameOrder(left.ours().cartesian(right.ours()), left.spark().cartesian(right.spark()));
        assertSameOrder(left.ours().zipWithUniqueId(), left.spark().zipWithUniqueId());
        assertSameOrder(right.ours().zipWithUniqueId(), right.spark().zipWithUniqueId());
        assertSameOrder(right.ours().zipWithIndex(), right.spark().zipWithIndex());
    }

    @Test
    void zipRefusesUnevenDatasets() {
        var numbers = numbers(6, 2);
        var morePartitions = numbers(6, 3);
        var moreElements = numbers(7, 2);
        assertThatThrownBy(() -> numbers.spark().zip(morePartitions.spark()).count())
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> numbers.ours().zip(morePartitions.ours()).count())
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> numbers.spark().zip(moreElements.spark()).count())
                .isInstanceOf(SparkException.class)
                .hasMessageContaining("same number of elements");
        assertThatThrownBy(() -> numbers.ours().zip(moreElements.ours()).count())
                .isInstanceOf(ColonnadeException.class)
                .hasMessageContaining("same number of elements");
    }

    @ParameterizedTest
    @CsvSource({"true, 40, 45", "false, 40, 45", "true, -9, 3", "true, 200, 300", "true, 45, 40"})
    void filterByRangeDropsThePartitionsOfOtherRanges(boolean ascending, int lower, int upper) {
        var numbers = numbers(100, 3);
        var actual = numbers.ours().keyBy(n -> n).sortByKey(ascending, 4).filterByRange(lower, upper);
        var expected = numbers.spark().keyBy(n -> n).sortByKey(ascending, 4).filterByRange(lower, upper);
        assertSameOrder(actual, expected);
        assertSamePartitions(
                hashed(3).ours().filterByRange(lower, upper), hashed(3).spark().filterByRange(lower, upper));
    }

    @Test
    void aDatasetWithoutPartitionsStaysEmpty() {
        var actual = ours.<Integer>emptyRDD().keyBy(n -> n);
        var expected = spark.<Integer>emptyRDD().keyBy(n -> n);
        assertSameOrder(actual.reduceByKey(Integer::sum), expected.reduceByKey(Integer::sum));
        assertSameOrder(actual.groupByKey(), expected.groupByKey());
        assertSameOrder(actual.distinct(), expected.distinct());
        assertSameOrder(actual.coalesce(2), expected.coalesce(2));
        assertSameOrder(actual.repartition(2), expected.repartition(2));
        assertSameOrder(actual.zipWithIndex(), expected.zipWithIndex());
        assertSameOrder(actual.sortByKey(), expected.sortByKey());
        assertThat(actual.subtract(pairs(3).ours()).count())
                .isEqualTo(expected.subtract(expected).count());
        assertThat(actual.subtractByKey(pairs(3).ours()).count())
                .isEqualTo(expected.subtractByKey(expected).count());
        assertSameOrder(actual.intersection(actual), expected.intersection(expected));
        assertSameOrder(actual.join(pairs(3).ours()), expected.join(pairs(3).spark()));
        assertSameOrder(actual.cartesian(pairs(3).ours()), expected.cartesian(pairs(3).spark()));
    }
}
