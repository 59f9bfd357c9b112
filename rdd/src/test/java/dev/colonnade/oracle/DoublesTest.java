package dev.colonnade.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.Pair;
import dev.colonnade.StatCounter;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Statistics and histograms are Spark's, also for the inputs that have no good answer.
class DoublesTest extends Twins {
    private static final double NAN = Double.NaN;
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    static Stream<List<Double>> inputs() {
        return Stream.of(
                List.of(),
                List.of(2.5),
                List.of(4.0, 4.0, 4.0),
                List.of(1.0, NAN, 3.0),
                List.of(1.0, 2.0, INFINITY),
                List.of(-INFINITY, INFINITY),
                IntStream.rangeClosed(0, 30).mapToObj(tenths -> tenths * 0.1).toList(),
                new Random(1).doubles(500, -3, 1e6).boxed().toList());
    }

    @ParameterizedTest
    @MethodSource("inputs")
    void statistics(List<Double> values) {
        var doubles = doubles(values, 3);
        var actual = doubles.ours();
        var expected = doubles.spark();
        assertSameOutcome("min", actual::min, expected::min);
        assertSameOutcome("max", actual::max, expected::max);
        assertClose(
                List.of(
                        actual.sum(),
                        actual.mean(),
                        actual.variance(),
                        actual.stdev(),
                        actual.sampleVariance(),
                        actual.sampleStdev()),
                List.of(
                        expected.sum(),
                        expected.mean(),
                        expected.variance(),
                        expected.stdev(),
                        expected.sampleVariance(),
                        expected.sampleStdev()));
        assertSameStatistics(actual.stats(), expected.stats());
    }

    @ParameterizedTest
    @MethodSource("inputs")
    void aStatCounterIsATotal(List<Double> values) {
        var doubles = doubles(values, 3);
        assertSameStatistics(
                doubles.ours().aggregate(new StatCounter(), StatCounter::merge, StatCounter::merge),
                doubles.spark().stats());
    }

    @Test
    void aCopyOfAStatCounterChangesSeparately() {
        StatCounter original = new StatCounter().merge(1);
        assertThat(original.copy().merge(3))
                .hasToString(new org.apache.spark.util.StatCounter()
                        .merge(1)
                        .merge(3)
                        .toString());
        assertThat(original.count()).isOne();
    }

    private static void assertSameStatistics(StatCounter actual, org.apache.spark.util.StatCounter expected) {
        assertThat(actual.count()).isEqualTo(expected.count());
        assertClose(
                List.of(
                        actual.sum(),
                        actual.mean(),
                        actual.min(),
                        actual.max(),
                        actual.popVariance(),
                        actual.popStdev()),
                List.of(
                        expected.sum(),
                        expected.mean(),
                        expected.min(),
                        expected.max(),
                        expected.popVariance(),
                        expected.popStdev()));
    }

    private static void assertClose(List<Double> actual, List<Double> expected) {
        assertThat(actual)
                .usingElementComparator(
                        (left, right) -> Math.abs(left - right) < 1e-12 * Math.abs(right) ? 0 : left.compareTo(right))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @MethodSource("inputs")
    void evenHistograms(List<Double> values) {
        var doubles = doubles(values, 3);
        for (int buckets : new int[] {1, 30}) {
            assertSameOutcome(
                    buckets + " buckets",
                    () -> text(doubles.ours().histogram(buckets)),
                    () -> text(Spark.pair(doubles.spark().histogram(buckets))));
        }
    }

    @Test
    void anElementOnAnEvenEdgeIsInTheBucketThatStartsThere() {
        var doubles =
                doubles(IntStream.rangeClosed(0, 100).asDoubleStream().boxed().toList(), 2);
        Pair<double[], long[]> histogram = doubles.ours().histogram(100);
        // Spark divides to find an even bucket, and 29 / 100.0 * 100 is less than 29.
        assertThat(histogram.value())
                .isEqualTo(doubles.spark().histogram(histogram.key()))
                .isNotEqualTo(doubles.spark().histogram(100)._2());
    }

    private static String text(Pair<double[], long[]> histogram) {
        return Arrays.toString(histogram.key()) + Arrays.toString(histogram.value());
    }

    @ParameterizedTest
    @MethodSource("inputs")
    void histogramsWithEdges(List<Double> values) {
        var doubles = doubles(values, 3);
        for (double[] edges : new double[][] {{0, 1, 2.5, 4}, {-INFINITY, 0, INFINITY}, {0, 4, 4}, {1}}) {
            assertSameOutcome(
                    Arrays.toString(edges),
                    () -> doubles.ours().histogram(edges),
                    () -> doubles.spark().histogram(edges));
        }
        Double[] even = {0.0, 2.0, 4.0};
        assertSameOutcome(
                "even",
                () -> doubles.ours().histogram(even, true),
                () -> doubles.spark().histogram(even, true));
    }
}
