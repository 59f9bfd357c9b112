package dev.colonnade.internal.kernels.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.UserCodeException;
import dev.colonnade.internal.kernels.testing.Backend;
import dev.colonnade.internal.kernels.testing.Fixture;
import dev.colonnade.internal.kernels.testing.NotForDevices;
import dev.colonnade.internal.kernels.testing.Pair;
import dev.colonnade.internal.kernels.testing.Sample;
import dev.colonnade.internal.kernels.testing.Steps;
import dev.colonnade.internal.kernels.testing.Steps.Fn;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Shapes;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// An [Aggregator] with a [Combiner#folding], against a map that the real lambdas fill.
public class FoldingTest extends Fixture {
    private static final List<Sample> SAMPLES = Sample.ROWS.subList(0, 2048);

    /// One key, a small range, keys to hash, and strings.
    private static final List<Fn<Sample, Object>> KEYS = List.of(_ -> 7, r -> r.b() + 1, r -> r.m() + 1, Sample::text);

    interface Merge<C, V> extends Serializable {
        C apply(C combined, V value);
    }

    record Trail(long hash, int count, Double last) {}

    @Test
    void createsOnceAndThenMergesInRowOrder() {
        check(Sample::i, v -> v * 7L + 1, (c, v) -> c * 31 + v);
    }

    @Test
    void startsFromACapturedZero() {
        var zero = new Trail(17, 0, 0.0);
        Merge<Trail, Sample> step = (c, r) -> new Trail(c.hash() * 31 + r.l(), c.count() + 1, c.last() * 0.5 + r.s());
        check(r -> r, r -> step.apply(zero, r), step);
    }

    @Test
    void widensTheResultToAllowNulls() {
        check(
                r -> new Pair<>(r.price(), r.flag()),
                _ -> new Trail(0, 1, 1.0),
                (c, v) -> c == null ? new Trail(1, 1, 2.0) : v.value() ? null : new Trail(c.hash() + 1, 2, v.key()));
    }

    @Test
    void theFirstResultMayBeNull() {
        check(Sample::i, _ -> null, (Long c, Integer v) -> c == null ? (long) v : c * 31 + v);
        check(Sample::i, v -> new Trail(v, 0, null), (c, v) -> new Trail(c.hash() + v, c.count() + 1, null));
    }

    @Test
    @NotForDevices
    void valuesMayHoldStringsAndObjects() {
        check(Sample::note, v -> v == null ? -1L : v.length(), (c, v) -> c * 3 + (v == null ? 0 : v.hashCode()));
        check(r -> r.text().trim(), v -> v.isEmpty(), (c, v) -> c ^ v.startsWith("a"));
        List<Pair<Integer, Pair<List<Integer>, Integer>>> pairs = IntStream.range(0, 300)
                .mapToObj(row -> new Pair<>(row % 7, new Pair<>(List.of(row), row)))
                .toList();
        checkPairs(pairs, v -> v.value() + 0.5, (c, v) -> c / 2 + v.value());
    }

    @Test
    @NotForDevices
    void groupsSurviveEachChangeOfIndex() {
        List<Pair<Long, Integer>> pairs = IntStream.range(0, 2048)
                .mapToObj(row -> new Pair<>(row < 512 ? 0 : random.nextLong(row < 1500 ? row / 20 : 100_000), row))
                .toList();
        checkPairs(pairs, v -> new Trail(v, 1, null), (c, v) -> new Trail(c.hash() * 31 + v, c.count() + 1, v * 0.5));
    }

    @Test
    @NotForDevices
    void batchesOfOneKeyGoToItsOwnAccumulator() {
        List<Pair<Pair<Integer, Long>, Integer>> pairs = IntStream.range(0, 8192)
                .mapToObj(row -> new Pair<>(new Pair<>(row / 700 % 3 - 1, row / 1400 % 2 + (1L << 40)), row))
                .toList();

        checkPairs(pairs, v -> new Trail(v, 1, null), (c, v) -> new Trail(c.hash() * 31 + v, c.count() + 1, v * 0.5));
    }

    /// `create` cannot take 1, and `mergeValue` cannot take 2.
    @ParameterizedTest
    @ValueSource(longs = {0, 1, 1L << 40})
    @NotForDevices
    void eachFunctionFaultsOnlyOnItsOwnRows(long otherKey) {
        Fn<Integer, Long> create = v -> 10L / (v - 1);
        Merge<Long, Integer> merge = (c, v) -> c + 10 / (v - 2);
        List<Pair<Long, Integer>> fine = new ArrayList<>(List.of(new Pair<>(otherKey, 2)));
        fine.addAll(Collections.nCopies(600, new Pair<>(otherKey, 1)));
        fine.add(new Pair<>(0L, 3));
        checkPairs(fine, create, merge);
        for (Pair<Long, Integer> bad : List.of(new Pair<>(5L, 1), new Pair<>(otherKey, 2))) {
            Rows input = encode(fine);
            Program program = Program.identity(input.shape());
            Aggregator aggregator =
                    own(new Aggregator(program, 2, folding(create, merge, program), Backend.SCALAR.context(memory)));
            aggregator.add(input.batch());
            Batch last = encode(List.of(bad)).batch();
            assertThatThrownBy(() -> aggregator.add(last))
                    .isInstanceOf(UserCodeException.class)
                    .hasCauseExactlyInstanceOf(ArithmeticException.class);
        }
    }

    @Test
    @NotForDevices
    void droppedRowsReachNeitherFunction() {
        var steps = Steps.<Sample>from()
                .filter(r -> r.note() != null && r.note().length() > 1)
                .map(r -> new Pair<>(r.b(), r.note()));
        check(steps, v -> (long) v.charAt(1), (c, v) -> c * 31 + v.charAt(1));
    }

    @Test
    @NotForDevices
    void saysWhyItFallsBack() {
        assertThat(reason(v -> v, (c, v) -> c + v)).contains("holds strings or objects");
        assertThat(reason(_ -> 0, (c, v) -> c + v.charAt(c))).contains("depends on what it has combined");
        assertThat(FoldingTest.<Number>reason(_ -> 0, (_, _) -> 1L)).contains("does not fit");
    }

    private static <C> String reason(Fn<String, C> create, Merge<C, String> merge) {
        return ((Combining.ByCalling) Combiner.folding(create, merge, Shapes.ofObject("")))
                .why()
                .reason();
    }

    private <V, C> void check(Fn<Sample, V> value, Fn<V, C> create, Merge<C, V> merge) {
        for (Fn<Sample, Object> key : KEYS) {
            check(Steps.<Sample>from().map(r -> new Pair<>(key.apply(r), value.apply(r))), create, merge);
        }
    }

    private <K, V, C> void check(Steps<Sample, Pair<K, V>> steps, Fn<V, C> create, Merge<C, V> merge) {
        Rows input = encode(SAMPLES);
        check(steps.lift(input.shape()), split(input.batch(), 256), steps.call(SAMPLES), create, merge);
    }

    /// Each batch has columns of its own, and so a range of its own.
    private <K, V, C> void checkPairs(List<Pair<K, V>> pairs, Fn<V, C> create, Merge<C, V> merge) {
        List<Rows> stream = pairs.stream()
                .gather(Gatherers.windowFixed(256))
                .map(this::encode)
                .toList();
        check(
                Program.identity(stream.getFirst().shape()),
                stream.stream().map(Rows::batch).toList(),
                pairs,
                create,
                merge);
    }

    private <K, V, C> void check(
            Program program, List<Batch> stream, List<Pair<K, V>> pairs, Fn<V, C> create, Merge<C, V> merge) {
        Map<K, C> groups = new HashMap<>();
        for (Pair<K, V> pair : pairs) {
            K key = pair.key();
            groups.put(
                    key,
                    groups.containsKey(key) ? merge.apply(groups.get(key), pair.value()) : create.apply(pair.value()));
        }
        Combiner combiner = folding(create, merge, program);
        var shape = new Shape.Struct(Pair.class, List.of(fields(program).getFirst(), combiner.shape()), false);
        for (Backend backend : backends(Backend.NATIVE)) {
            KernelContext context = backend.context(memory);
            Aggregator aggregator =
                    own(new Aggregator(program, stream.getFirst().width(), combiner, context));
            for (int filling = 0; filling < 2; filling++) {
                stream.forEach(aggregator::add);
                assertThat(AggregatorTest.drain(aggregator, shape))
                        .as("%s", backend)
                        .isNotEmpty()
                        .isEqualTo(groups);
            }
            if (!isOnDevice()) {
                backend.assertRan(context, Backend.Route.LOOPS);
            }
        }
    }

    private static Combiner folding(Serializable create, Serializable merge, Program program) {
        Combining combining = Combiner.folding(create, merge, fields(program).getLast());
        assertThat(combining).isInstanceOf(Combiner.class);
        return (Combiner) combining;
    }

    private static List<Shape> fields(Program program) {
        return ((Shape.Struct) program.result().shape()).fields();
    }
}
