package dev.colonnade.internal.kernels.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.SequenceColumn;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.UserCodeException;
import dev.colonnade.internal.kernels.testing.Backend;
import dev.colonnade.internal.kernels.testing.Fixture;
import dev.colonnade.internal.kernels.testing.NotForDevices;
import dev.colonnade.internal.kernels.testing.Pair;
import dev.colonnade.internal.kernels.testing.Sample;
import dev.colonnade.internal.kernels.testing.Steps;
import dev.colonnade.internal.kernels.testing.Steps.Combine;
import dev.colonnade.internal.kernels.testing.Steps.Fn;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Shapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Each route through an [Aggregator], against a map that the real lambdas fill.
public class AggregatorTest extends Fixture {
    private static final List<Sample> SAMPLES = Sample.ROWS.subList(0, 2048);
    private static final int BATCH_ROWS = 256;

    private static final Combine<Long> ORDERED = AggregatorTest::inOrder;

    private static final Combine<Long> SUM = Long::sum;

    enum Index {
        DENSE,
        HASH
    }

    record Grouping(Index index, Steps<Sample, Pair<Object, Long>> steps) {}

    record Stats(int count, double total, float most, boolean odd) {}

    record Unit() {}

    /// Its result depends on every value and on their order.
    private static long inOrder(long a, long b) {
        return a * 31 + b;
    }

    /// The combiner that shows the most mistakes, among those that the backend runs itself.
    private Combine<Long> strictest() {
        return isOnDevice() ? SUM : ORDERED;
    }

    private static Named<Grouping> by(String name, Index index, Fn<Sample, Object> key) {
        return Named.of(name, new Grouping(index, Steps.<Sample>from().map(r -> new Pair<>(key.apply(r), r.l()))));
    }

    static Stream<Named<Grouping>> keys() {
        return Stream.of(
                by("constant", Index.DENSE, _ -> 7),
                by("empty record", Index.DENSE, _ -> new Unit()),
                by("byte", Index.DENSE, Sample::b),
                by("enum and boolean", Index.DENSE, r -> new Pair<>(r.size(), r.flag())),
                by("remainder", Index.DENSE, r -> r.l() % 100),
                by("constant between fields", Index.DENSE, r -> new Pair<>(r.i() & 3, new Pair<>(5L, r.j() % 4))),
                by("small only once computed", Index.DENSE, r -> Long.bitCount(r.l())),
                by("nullable", Index.DENSE, r -> r.flag() ? null : (Integer) (r.i() >>> 29)),
                by("chosen strings", Index.DENSE, r -> r.d() > 1 ? "large" : r.flag() ? "" : null),
                by("int", Index.HASH, Sample::i),
                by("long", Index.HASH, Sample::l),
                by("two ints in a word", Index.HASH, r -> new Pair<>(r.i() >> 12, r.j() >> 12)),
                by(
                        "many words",
                        Index.HASH,
                        r -> new Pair<>(new Pair<>(r.i() >> 30, r.l() >> 40), new Pair<>(r.c() > 9, r.m() >> 62))),
                by("NaN and zeros", Index.HASH, r -> r.d() * 0),
                by("NaNs of many patterns", Index.HASH, r -> Float.intBitsToFloat(r.i() | 0x7F000000)),
                by("nullable double", Index.HASH, Sample::price),
                by(
                        "nested nulls",
                        Index.HASH,
                        r -> r.flag()
                                ? null
                                : new Pair<>(r.count(), r.b() > 0 ? null : new Pair<>(r.size(), r.note()))),
                by("times", Index.HASH, r -> new Pair<>(r.date(), r.time())),
                by("string and long", Index.HASH, r -> new Pair<>(r.text(), r.m())));
    }

    @ParameterizedTest
    @MethodSource("keys")
    void groupsByAnyKey(Grouping grouping) {
        check(SAMPLES, grouping.steps(), strictest(), grouping.index());
    }

    @Test
    void groupsOnlyTheKeptRows() {
        Steps<Sample, Sample> kept = Steps.<Sample>from().filter(r -> r.count() != null && r.j() == 63);
        check(SAMPLES, kept.map(r -> new Pair<>(r.b(), r.l() / r.j() + r.count())), SUM, Index.DENSE);
        check(SAMPLES, kept.map(r -> new Pair<>(r.d(), r.l() / r.j() + r.count())), SUM, Index.HASH);
    }

    @Test
    void combinesFieldByField() {
        Combine<Stats> plus = (a, b) -> new Stats(
                a.count() + b.count(), a.total() + b.total(), Math.max(a.most(), b.most()), a.odd() ^ b.odd());
        assertThat(Steps.combiner(plus, Shapes.ofObject(new Stats(0, 0, 0, false)))
                        .isFieldWise())
                .isTrue();
        // A GPU adds in any order, so it gets reals whose sums are exact.
        boolean rounds = !isOnDevice();
        checkValues(r -> new Stats(1, rounds ? r.e() : r.s() * 0.25, r.f(), r.flag()), plus);
        checkValues(_ -> -0.0, Double::sum);
    }

    @Test
    void aValueWithoutColumnsLeavesTheDistinctKeys() {
        Combine<Unit> first = (a, _) -> a;
        assertThat(Steps.combiner(first, Shapes.ofObject(new Unit())).isFieldWise())
                .isTrue();
        checkValues(_ -> new Unit(), first);
    }

    @Test
    @NotForDevices
    void countsTheBytesThatItHolds() {
        Rows input = encode(IntStream.range(0, 10_000)
                .mapToObj(row -> new Pair<>("key number " + row, 1L))
                .toList());
        Program program = Program.identity(input.shape());
        Aggregator aggregator = aggregator(program, 2, SUM, Backend.SCALAR.context(memory));
        long before = memory.used();
        aggregator.add(input.batch());
        long held = memory.used() - before;
        assertThat(aggregator.bytes()).isBetween(held / 2, held);
        drain(aggregator, program);
        assertThat(aggregator.bytes()).isZero();
    }

    @Test
    void foldsOtherCombinersInRowOrder() {
        checkValues(Sample::s, (a, b) -> (short) (a * 3 - b));
        checkValues(Sample::date, (a, b) -> a.isAfter(b) ? a : b);
        checkValues(r -> new Pair<>(r.i(), r.j()), (a, b) -> new Pair<>(a.value() + b.key(), a.key() - b.value()));
    }

    @Test
    void combinesNullValues() {
        checkValues(Sample::count, (a, b) -> a == null ? b : b == null ? null : (Integer) (a - b));
        checkValues(r -> r.flag() ? new Pair<>(r.price(), r.c()) : null, (a, b) -> b == null ? a : b);
    }

    @Test
    void foldsALoopThatMustBeCut() {
        checkValues(
                r -> {
                    long mixed = r.l();
                    for (int round = 0; round < 90; round++) {
                        mixed = (mixed ^ (mixed >>> 29)) * 0x9E3779B97F4A7C15L + r.i();
                    }
                    return mixed;
                },
                ORDERED);
    }

    /// The keys are computed, so that a GPU has work even where the CPU must combine.
    private <V> void checkValues(Fn<Sample, V> value, Combine<V> function) {
        check(SAMPLES, Steps.<Sample>from().map(r -> new Pair<>(r.b() + 1, value.apply(r))), function, Index.DENSE);
        check(SAMPLES, Steps.<Sample>from().map(r -> new Pair<>(r.m() + 1, value.apply(r))), function, Index.HASH);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MAX_VALUE - 200, Long.MIN_VALUE + 200})
    void aDenseTableGrowsBothWays(long centre) {
        checkKeys(row -> centre + random.nextLong(-row / 10, row / 10 + 1), Index.DENSE);
    }

    @Test
    void aDenseTableGivesWayToHashing() {
        checkKeys(row -> random.nextLong(row < 1000 ? 50 : 100_000), Index.HASH);
        checkKeys(row -> row < 1024 ? Long.MAX_VALUE - row % 3 : Long.MIN_VALUE + row % 3, Index.HASH);
    }

    /// Each batch has columns of its own, and so a range of its own.
    private void checkKeys(IntFunction<Long> key, Index index) {
        List<Pair<Long, Long>> pairs = IntStream.range(0, 2010)
                .mapToObj(row -> new Pair<>(key.apply(row), (long) row))
                .toList();
        Shape shape = Shapes.ofObject(pairs.getFirst());
        List<Batch> stream = split(encode(pairs).batch(), BATCH_ROWS).stream()
                .map(slice -> encode(decode(shape, slice)).batch())
                .toList();
        check(Program.identity(shape), stream, strictest(), combined(pairs, strictest()), index);
    }

    @Test
    void manyGroupsLeaveInSeveralBatches() {
        int count = 3 * Batch.MAX_ROWS;
        var steps = Steps.<Long>from().map(n -> new Pair<>(n % 40_000, n));
        Program program = steps.lift(Shapes.ofObject(0L));
        Map<Object, Long> expected =
                combined(steps.call(LongStream.range(0, count).boxed().toList()), strictest());
        for (int expectedRows : List.of(0, count)) {
            Backend backend = backend(Backend.SCALAR);
            KernelContext context = backend.context(memory);
            Aggregator aggregator = aggregator(program, 1, strictest(), context);
            aggregator.expect(expectedRows);
            split(own(new Batch(count, List.of(new SequenceColumn(0, count)))), Batch.MAX_ROWS)
                    .forEach(aggregator::add);
            assertHashed(aggregator, expectedRows == 0 ? expected.size() : 0);
            assertThat(drain(aggregator, program)).isEqualTo(expected);
            assertRan(backend, context, Backend.Route.LOOPS, count);
        }
    }

    record Sums(long whole, double real, long count) {}

    @Test
    @NotForDevices
    void narrowSumsAreAddedUpBeforeTheyOverflow() {
        checkNarrowed(
                1_500_000,
                n -> new Pair<>(n % 16 == 0 ? Math.floorMod(n / 16, 50_000L) : 0, new Sums(n % 3 - 2600, n * 0.1, 1)),
                (a, b) -> new Sums(a.whole() + b.whole(), a.real() + b.real(), a.count() + b.count()));
    }

    @Test
    @NotForDevices
    void aNarrowSumOfZerosStillHasItsKey() {
        checkNarrowed(
                500_000,
                n -> new Pair<>(n == 350_000 ? 60_000 : n % 60_000, new Pair<>(3 - n / 100_000, n * 0.1)),
                (a, b) -> new Pair<>(a.key() + b.key(), Math.max(a.value(), b.value())));
    }

    @Test
    @NotForDevices
    void narrowSumsOfAnySignHaveAFlag() {
        checkNarrowed(
                200_000,
                n -> new Pair<>(Math.floorMod(n / 4, 50_000L), new Sums(n % 2 * 2 - 1, n * 0.1, 0)),
                (a, b) -> new Sums(a.whole() + b.whole(), a.real() + b.real(), a.count() + b.count()));
    }

    /// The narrow table shows in the bytes that are held.
    private <V> void checkNarrowed(int rows, Fn<Long, Pair<Long, V>> pair, Combine<V> function) {
        var steps = Steps.<Long>from().map(pair);
        Program program = steps.lift(Shapes.ofObject(0L));
        Aggregator aggregator = aggregator(program, 1, function, Backend.SCALAR.context(memory));
        aggregator.expect(rows);
        Set<Long> sizes = new HashSet<>();
        for (Batch batch : split(own(new Batch(rows, List.of(new SequenceColumn(0, rows)))), Batch.MAX_ROWS)) {
            aggregator.add(batch);
            sizes.add(aggregator.bytes());
        }
        assertThat(sizes).hasSize(2);
        assertThat(drain(aggregator, program))
                .isEqualTo(combined(steps.call(LongStream.range(0, rows).boxed().toList()), function));
    }

    @Test
    void stringsGroupHoweverTheyAreStored() {
        List<Sample> samples = SAMPLES.subList(0, 512);
        Rows input = encode(samples);
        List<Batch> plain = split(input.batch(), 128);
        List<Batch> shared = split(withDictionaries(input.batch()), 128);
        List<Batch> changing = plain.stream().map(this::withDictionaries).toList();
        List<Batch> mixed = List.of(shared.get(0), plain.get(1), changing.get(2), shared.get(3));
        List<Fn<Sample, String>> keys =
                List.of(Sample::text, Sample::note, r -> r.text().trim(), r -> r.flag() ? r.text() : "a");
        for (Fn<Sample, String> key : keys) {
            var steps = Steps.<Sample>from().map(r -> new Pair<>(key.apply(r), r.l()));
            for (List<Batch> stream : List.of(plain, shared, changing, mixed)) {
                check(
                        steps.lift(input.shape()),
                        stream,
                        strictest(),
                        combined(steps.call(samples), strictest()),
                        Index.DENSE);
            }
        }
    }

    @Test
    @NotForDevices
    void oneDictionaryIsNeverCopied() {
        Rows input = encode(SAMPLES);
        Program program =
                Steps.<Sample>from().map(r -> new Pair<>(r.text(), 1L)).lift(input.shape());
        Aggregator aggregator = aggregator(program, input.batch().width(), SUM, Backend.SCALAR.context(memory));
        split(withDictionaries(input.batch()), BATCH_ROWS).forEach(aggregator::add);
        assertThat(aggregator.stringBytes()).isZero();
        aggregator.add(input.batch());
        assertThat(aggregator.stringBytes()).isPositive();
    }

    @ParameterizedTest
    @MethodSource("keys")
    void drainedGroupsMergeAndTheTableStartsAgain(Grouping grouping) {
        Rows input = encode(SAMPLES);
        Program program = grouping.steps().lift(input.shape());
        Shape pairs = program.result().shape();
        Backend backend = backend(Backend.SCALAR);
        KernelContext context = backend.context(memory);
        Aggregator partial = aggregator(program, input.batch().width(), SUM, context);
        Aggregator merged =
                aggregator(Program.identity(pairs), pairs.columnTypes().size(), SUM, context);
        for (Batch batch : split(input.batch(), 3 * BATCH_ROWS)) {
            partial.add(batch);
            try (BatchReader groups = partial.drain()) {
                groups.forEach(merged::add);
            }
            assertThat(drain(partial, program)).isEmpty();
        }
        assertThat(drain(merged, program)).isEqualTo(combined(grouping.steps().call(SAMPLES), SUM));
        assertRan(backend, context, Backend.Route.LOOPS, SAMPLES.size());
    }

    /// The wide step between keys takes the hash route.
    @ParameterizedTest
    @ValueSource(longs = {1, 1L << 40})
    void aCombinerFaultsOnlyWhereJavaWould(long step) {
        Combine<Long> divide = (a, b) -> a / b;
        Rows firsts = encode(List.of(new Pair<>(0L, 0L), new Pair<>(step, 0L), new Pair<>(0L, 5L)));
        Rows zero = encode(List.of(new Pair<>(0L, 1L), new Pair<>(step, 0L)));
        Rows missing = encode(Arrays.asList(new Pair<>(0L, 1L), new Pair<>(step, null)));
        Program program = Steps.<Pair<Long, Long>>from()
                .map(pair -> new Pair<>(pair.key(), pair.value() * 2))
                .lift(missing.shape());
        for (Backend backend : backends(Backend.NATIVE)) {
            Map.of(zero, ArithmeticException.class, missing, NullPointerException.class)
                    .forEach((bad, expected) -> {
                        KernelContext context = backend.context(memory);
                        Aggregator aggregator = aggregator(program, 2, divide, context);
                        aggregator.add(firsts.batch());
                        assertRan(backend, context, Backend.Route.LOOPS, firsts.count());
                        assertThat(aggregator.hashedGroups()).isEqualTo(step == 1 ? 0 : 2);
                        assertThatThrownBy(() -> aggregator.add(bad.batch()))
                                .isInstanceOf(UserCodeException.class)
                                .hasCauseExactlyInstanceOf(expected);
                    });
        }
    }

    private <K, V> void check(List<Sample> samples, Steps<Sample, Pair<K, V>> steps, Combine<V> function, Index index) {
        Rows input = encode(samples);
        check(
                steps.lift(input.shape()),
                split(input.batch(), BATCH_ROWS),
                function,
                combined(steps.call(samples), function),
                index);
    }

    private void check(Program program, List<Batch> stream, Combine<?> function, Map<Object, ?> expected, Index index) {
        for (Backend backend : backends(Backend.NATIVE)) {
            KernelContext context = backend.context(memory);
            Aggregator aggregator = aggregator(program, stream.getFirst().width(), function, context);
            stream.forEach(aggregator::add);
            assertHashed(aggregator, index == Index.HASH ? expected.size() : 0);
            assertThat(drain(aggregator, program))
                    .as("%s", backend)
                    .isNotEmpty()
                    .isEqualTo(expected);
            assertRan(backend, context, Backend.Route.LOOPS, rowsIn(stream));
        }
    }

    /// A GPU has tables of its own, and so does not take the routes of an [Index].
    private void assertHashed(Aggregator aggregator, int groups) {
        if (!isOnDevice()) {
            assertThat(aggregator.hashedGroups()).as("hashed groups").isEqualTo(groups);
        }
    }

    private Aggregator aggregator(Program program, int columns, Combine<?> function, KernelContext context) {
        List<Shape> pair = ((Shape.Struct) program.result().shape()).fields();
        assertThat(Aggregator.canGroup(pair.getFirst())).isTrue();
        return own(new Aggregator(program, columns, Steps.combiner(function, pair.getLast()), context));
    }

    /// Not `Map.merge`, which takes a null value for an absent one.
    private static <K, V> Map<Object, V> combined(List<Pair<K, V>> pairs, Combine<V> function) {
        Map<Object, V> groups = new LinkedHashMap<>();
        for (Pair<K, V> pair : pairs) {
            groups.put(
                    pair.key(),
                    groups.containsKey(pair.key())
                            ? function.apply(groups.get(pair.key()), pair.value())
                            : pair.value());
        }
        return groups;
    }

    private static Map<Object, Object> drain(Aggregator aggregator, Program program) {
        return drain(aggregator, program.result().shape());
    }

    static Map<Object, Object> drain(Aggregator aggregator, Shape shape) {
        List<Object> pairs = new ArrayList<>();
        try (BatchReader reader = aggregator.drain()) {
            reader.forEach(batch -> {
                assertThat(batch.rows()).isBetween(1, Batch.MAX_ROWS);
                pairs.addAll(decode(shape, batch));
            });
        }
        Map<Object, Object> groups = new HashMap<>();
        pairs.stream().map(pair -> (Pair<?, ?>) pair).forEach(pair -> groups.put(pair.key(), pair.value()));
        assertThat(groups.size()).as("distinct keys").isEqualTo(pairs.size());
        return groups;
    }
}
