package dev.colonnade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.function.Function;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// What one job leaves for the next, lifted lambdas and prepared loops, never changes an answer.
final class RepeatedJobsTest {
    private static final long[] TABLE = {0};
    private static long offset;

    @RegisterExtension
    final Contexts contexts = new Contexts();

    private Colonnade open(Backend backend) {
        return contexts.open(Colonnade.builder().threads(2).backend(backend).requireCompiled(true));
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTO", "SCALAR", "SIMD"})
    void capturedValuesMayChangeAndComeBack(Backend backend) {
        Rdd<Long> numbers = open(backend).range(0, 300);
        for (long least : new long[] {10, 200, 10, 7}) {
            for (long factor : new long[] {3, -5, 3}) {
                assertThat(numbers.filter(n -> n >= least).map(n -> n * factor).reduce((a, b) -> a + b + least))
                        .isEqualTo(LongStream.range(least, 300).sum() * factor + (299 - least) * least);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTO", "SCALAR", "SIMD"})
    void soMayTheRangeOfKeys(Backend backend) {
        Colonnade ctx = open(backend);
        for (long first : new long[] {0, 1000, -40, 0}) {
            for (int keys : new int[] {1, 3, 9}) {
                Map<Pair<Long, Long>, Long> expected = new HashMap<>();
                LongStream.range(first, first + 90)
                        .forEach(n -> expected.merge(Pair.of(n / 10, n % keys), n, Long::sum));
                assertThat(ctx.range(first, first + 90)
                                .mapToPair(n -> Pair.of(Pair.of(n / 10, n % keys), n))
                                .reduceByKey(Long::sum)
                                .collectAsMap())
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void oneLambdaMayMeetOtherTypesAndNulls() {
        Colonnade ctx = open(Backend.SCALAR);
        Function<@Nullable Number, Double> half = n -> n == null ? -1 : n.doubleValue() / 2;
        for (int turn = 0; turn < 2; turn++) {
            assertThat(ctx.<@Nullable Number>parallelize(List.of(1, 2), 1)
                            .map(half)
                            .collect())
                    .containsExactly(0.5, 1.0);
            assertThat(ctx.<@Nullable Number>parallelize(List.of(3.0), 1)
                            .map(half)
                            .collect())
                    .containsExactly(1.5);
            assertThat(ctx.<@Nullable Number>parallelize(Arrays.asList(null, 4), 1)
                            .map(half)
                            .collect())
                    .containsExactly(-1.0, 2.0);
        }
    }

    @Test
    void fieldsAndArraysAreReadForEveryJob() {
        Rdd<Long> one = open(Backend.AUTO).range(1, 2);
        long[] captured = {0};
        for (long value = 0; value < 3; value++) {
            offset = TABLE[0] = captured[0] = value;
            assertThat(one.map(n -> n + offset).first()).isEqualTo(1 + value);
            assertThat(one.map(n -> n + TABLE[0]).first()).isEqualTo(1 + value);
            assertThat(one.map(n -> n + captured[0]).first()).isEqualTo(1 + value);
        }
    }

    @Test
    void aCapturedObjectIsFreedWithItsJob() {
        Rdd<Long> numbers = open(Backend.AUTO).range(0, 100);
        WeakReference<Object> used = useATable(numbers);
        Rig.collectUntil(() -> used.get() == null);
    }

    private static WeakReference<Object> useATable(Rdd<Long> numbers) {
        long[] table = new long[100];
        assertThat(numbers.map(n -> table[n.intValue()] + 1).reduce(Long::sum)).isEqualTo(100);
        return new WeakReference<>(table);
    }
}
