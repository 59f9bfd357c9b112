package dev.colonnade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SamplingTest {
    private static final int ROWS = 100_000;

    /// Five standard deviations of any count here.
    private static final long SLACK = 2_500;

    @RegisterExtension
    final Contexts contexts = new Contexts();

    private final Colonnade ctx = contexts.open();
    private final Rdd<Long> numbers = ctx.range(0, ROWS, 3);

    @Test
    void aSampleHasAboutItsFractionAndDependsOnlyOnItsSeed() {
        List<Long> sample = numbers.sample(false, 0.3, 7).collect();
        assertThat((long) sample.size()).isCloseTo(30_000, within(SLACK / 3));
        assertThat(sample).isSorted().doesNotHaveDuplicates();
        assertThat(numbers.map(Route.CALLED.of(n -> n)).sample(false, 0.3, 7).collect())
                .isEqualTo(sample);
        assertThat(numbers.sample(false, 0.3, 8).collect()).isNotEqualTo(sample);
        assertThat(numbers.sample(false, 0, 7).count()).isZero();
        assertThat(numbers.sample(false, 1, 7).count()).isEqualTo(ROWS);
    }

    @Test
    void neighbouringSeedsAndPartitionsAreIndependent() {
        Rdd<Long> positions = ctx.range(0, ROWS, 2).map(n -> n % (ROWS / 2));
        List<List<Long>> first = positions.sample(false, 0.5, 1).glom().collect();
        Set<Long> shared = new HashSet<>(first.getLast());
        shared.retainAll(new HashSet<>(positions.sample(false, 0.5, 2).glom().first()));
        assertThat((long) shared.size()).isCloseTo(ROWS / 8, within(SLACK / 5));
    }

    @Test
    void withReplacementEachCountIsPoisson() {
        Map<Long, Long> times = numbers.sample(true, 2, 7).countByValue();
        assertThat(times.values().stream().mapToLong(n -> n).sum()).isCloseTo(2 * ROWS, within(SLACK));
        assertThat((long) ROWS - times.size()).isCloseTo((long) (ROWS * Math.exp(-2)), within(SLACK / 4));
        assertThat(ctx.range(0, 100, 1).sample(true, 2_000, 7).count()).isCloseTo(200_000, within(SLACK));
    }

    @Test
    void eachKeyHasItsOwnFraction() {
        PairRdd<Boolean, Long> pairs = numbers.keyBy(n -> n % 2 == 0);
        Map<Boolean, Long> counts =
                pairs.sampleByKey(false, Map.of(true, 0.1, false, 1.0), 7).countByKey();
        assertThat(counts.get(true)).isCloseTo(5_000, within(SLACK / 5));
        assertThat(counts.get(false)).isEqualTo(ROWS / 2);
        assertThatThrownBy(pairs.sampleByKey(false, Map.of(true, 0.1), 7)::count)
                .hasMessageContaining("no fraction for the key false");
    }

    @Test
    void aSplitPutsEachElementInExactlyOnePart() {
        Rdd<Long>[] parts = numbers.keyBy(n -> n).reduceByKey(Long::sum).keys().randomSplit(new double[] {1, 0, 3}, 7);
        assertThat(parts[0].count()).isCloseTo(ROWS / 4, within(SLACK / 3));
        assertThat(parts[1].count()).isZero();
        assertThat(parts[0].union(parts[2]).takeOrdered(2 * ROWS)).isEqualTo(numbers.collect());
    }

    @Test
    void takeSampleGivesExactlyAsManyAsItCan() {
        Rdd<Long> ten = ctx.range(0, 10, 4);
        assertThat(ten.takeSample(false, 20, 7))
                .containsExactlyInAnyOrderElementsOf(ten.collect())
                .isNotEqualTo(ten.collect());
        assertThat(ten.takeSample(true, 500, 7)).hasSize(500).hasSameElementsAs(ten.collect());
        assertThat(ctx.emptyRDD().takeSample(true, 5, 7)).isEmpty();
        List<Long> sample = numbers.takeSample(false, 1_000, 7);
        assertThat(sample).hasSize(1_000).doesNotHaveDuplicates().isEqualTo(numbers.takeSample(false, 1_000, 7));
        assertThat(sample.stream().mapToLong(n -> n).average().orElseThrow()).isCloseTo(ROWS / 2.0, within(5_000.0));
    }

    @Test
    void impossibleFractionsAreRefusedAtOnce() {
        assertThatThrownBy(() -> numbers.sample(false, 1.5)).hasMessageContaining("from 0 to 1, not 1.5");
        assertThatThrownBy(() -> numbers.sample(true, Double.NaN)).hasMessageContaining("not NaN");
        assertThatThrownBy(() -> numbers.randomSplit(new double[] {2, -1})).hasMessageContaining("not negative");
        assertThatThrownBy(() -> numbers.randomSplit(new double[] {0})).hasMessageContaining("must be positive");
    }

    @Test
    void repartitionDealsEvenlyAlsoFromShortPartitions() {
        assertThat(numbers.repartition(7).glom().map(List::size).collect())
                .hasSize(7)
                .allMatch(size -> Math.abs(size - ROWS / 7) <= 3);
        assertThat(ctx.range(0, 200, 200).repartition(4).glom().map(List::size).collect())
                .allMatch(size -> size > 25);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 30, 3_000, 300_000})
    void distinctCountsAreWithinThreeDeviations(int distinct) {
        Rdd<Long> twice = ctx.range(0, 2L * distinct).map(n -> n / 2);
        for (Rdd<?> elements : List.of(
                twice.map(n -> n << 32 | n), twice.map(n -> "id" + n), twice.map(n -> Pair.of(n % 500, n / 500)))) {
            assertThat(elements.countApproxDistinct(0.02)).isCloseTo(distinct, within((long) (0.06 * distinct)));
        }
    }

    @Test
    void distinctValuesAreCountedByKey() {
        Map<Boolean, Long> counts = numbers.mapToPair(n -> Pair.of(n < 10, n % 5_000))
                .countApproxDistinctByKey(0.02)
                .collectAsMap();
        assertThat(counts.get(true)).isEqualTo(10);
        assertThat(counts.get(false)).isCloseTo(5_000, within(300L));
    }
}
