package dev.colonnade.internal.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.kernels.group.Aggregator;
import dev.colonnade.internal.kernels.group.Combiner;
import dev.colonnade.internal.kernels.group.KeyIndex;
import dev.colonnade.internal.kernels.partition.BucketSorter;
import dev.colonnade.internal.kernels.partition.Buckets;
import dev.colonnade.internal.kernels.testing.Backend;
import dev.colonnade.internal.kernels.testing.Fixture;
import dev.colonnade.internal.kernels.testing.Pair;
import dev.colonnade.internal.kernels.testing.Sample;
import dev.colonnade.internal.kernels.testing.Steps;
import dev.colonnade.internal.kernels.verify.RandomGraph;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.MemoryLimitException;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shapes;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Wherever the budget runs out, the error says so and nothing is left behind.
final class MemoryLimitTest extends Fixture {
    private final Rows input = encode(Sample.ROWS.subList(0, 192));

    /// Plain strings, then a dictionary, then another.
    private final List<Batch> stream = List.of(
            own(input.batch().slice(0, 64)),
            withDictionaries(own(input.batch().slice(64, 64))),
            withDictionaries(input.batch()));

    private static void assertCleanUnderEveryLimit(Consumer<KernelContext> action) {
        int failures = 0;
        for (long limit = 0; ; limit += 64 + limit / 64) {
            try (var small = new MemoryBudget(limit)) {
                try {
                    action.accept(Backend.SIMD.context(small));
                    assertThat(failures).isGreaterThan(5);
                    return;
                } catch (MemoryLimitException _) {
                    failures++;
                    assertThat(small.used())
                            .as("left under a limit of %d", limit)
                            .isZero();
                }
            }
        }
    }

    @Test
    void projecting() {
        Program program = Steps.<Sample>from()
                .filter(r -> r.text().length() < 9 && r.i() % 3 != 0)
                .map(r -> new Pair<>(
                        new Pair<>(r.text().trim(), r.flag() ? "yes" : null),
                        new Pair<>(Math.log(r.d()) + 1, r.count())))
                .lift(input.shape());
        assertCleanUnderEveryLimit(context -> {
            try (var projector = new Projector(program, context)) {
                stream.forEach(batch -> projector.project(batch).close());
            }
        });
    }

    @Test
    void reducing() {
        Program program = Steps.<Sample>from()
                .filter(r -> r.text().contains("a") || Math.exp(r.d()) > 2)
                .lift(input.shape());
        assertCleanUnderEveryLimit(context -> {
            try (var reducer = new Reducer(program, List.of(Reducer.Term.COUNT), context)) {
                stream.forEach(reducer::add);
            }
        });
    }

    @Test
    void numberingKeys() {
        int[] ids = new int[input.count()];
        assertCleanUnderEveryLimit(context -> {
            try (KeyIndex index = KeyIndex.of(input.shape(), context)) {
                for (Batch keys : stream) {
                    index.find(keys, ids);
                    index.add(keys, ids);
                }
            }
        });
    }

    static Stream<Steps.Fn<Sample, Pair<?, Long>>> keys() {
        return Stream.of(
                r -> new Pair<>(r.note(), 1L),
                r -> new Pair<>(new Pair<>(r.text().trim(), r.size()), 1L),
                r -> new Pair<>(new Pair<>(r.l(), r.price()), 1L));
    }

    @ParameterizedTest
    @MethodSource("keys")
    void grouping(Steps.Fn<Sample, Pair<?, Long>> toPair) {
        Program program = Steps.<Sample>from().map(toPair).lift(input.shape());
        Steps.Combine<Long> sum = Long::sum;
        Combiner combiner = Steps.combiner(sum, Shapes.ofObject(1L));
        assertCleanUnderEveryLimit(context -> {
            try (var aggregator = new Aggregator(program, input.batch().width(), combiner, context)) {
                stream.forEach(aggregator::add);
                try (BatchReader groups = aggregator.drain()) {
                    groups.forEach(batch -> assertThat(batch.rows()).isPositive());
                }
            }
        });
    }

    @Test
    void sortingIntoBuckets() {
        FixedColumn hashes = own(RandomGraph.column(DataType.INT, input.count(), random::nextInt, memory));
        assertCleanUnderEveryLimit(context -> {
            try (var sorter = new BucketSorter(input.shape().columnTypes(), 0, Buckets.of(3), context)) {
                stream.forEach(batch -> sorter.add(batch, hashes));
                sorter.takeRun().rows().close();
            }
        });
    }
}
