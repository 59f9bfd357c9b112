package dev.colonnade.internal.kernels.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.group.Aggregator;
import dev.colonnade.internal.kernels.testing.Backend;
import dev.colonnade.internal.kernels.testing.Fixture;
import dev.colonnade.internal.kernels.testing.Pair;
import dev.colonnade.internal.kernels.testing.Sample;
import dev.colonnade.internal.kernels.testing.Steps.Fn;
import dev.colonnade.internal.kernels.verify.Awkward;
import dev.colonnade.internal.kernels.verify.RandomGraph;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

final class KeyHashTest extends Fixture {
    private static final List<Sample> SAMPLES = Sample.ROWS.subList(0, 300);

    private static Named<List<Object>> keys(String name, Fn<Sample, Object> key) {
        return Named.of(name, SAMPLES.stream().map(key::apply).toList());
    }

    static Stream<Named<List<Object>>> stringsAndBoxes() {
        return Stream.of(
                keys("boolean", Sample::flag),
                keys("byte", Sample::b),
                keys("short", Sample::s),
                keys("char", Sample::c),
                keys("int", Sample::count),
                keys("long", Sample::l),
                keys("double", Sample::price),
                keys("float", r -> Float.intBitsToFloat(r.i())),
                keys("string", Sample::note));
    }

    static Stream<Named<List<Object>>> otherKeys() {
        return Stream.of(
                keys("enum", Sample::size),
                keys("date", Sample::date),
                keys("instant", Sample::time),
                keys("instant in nanoseconds", r -> r.time().plusNanos(r.b())),
                keys("local time", r -> LocalDateTime.ofInstant(r.time(), ZoneOffset.UTC)),
                keys("wide date", r -> r.flag() ? r.date() : LocalDate.MIN),
                keys("wide instant", r -> r.flag() ? r.time() : Instant.MAX),
                keys("wide local time", r -> r.flag() ? r.date().atTime(1, 2, 3, 4) : LocalDateTime.MIN),
                keys(
                        "nested",
                        r -> r.flag()
                                ? null
                                : new Pair<>(r.size(), r.b() > 0 ? null : new Pair<>(r.note(), r.count()))),
                keys("optional", r -> r.flag() ? null : Optional.ofNullable(r.note())),
                keys(
                        "optional record",
                        r -> new Pair<>(r.b(), Optional.ofNullable(r.count()).map(n -> new Pair<>(n, r.size())))),
                keys("every field", r -> r));
    }

    @ParameterizedTest
    @MethodSource({"stringsAndBoxes", "otherKeys"})
    void columnsHashAsObjectsDo(List<Object> keys) {
        Rows input = encode(keys);
        assertHashes(Value.read(input.shape()), input.batch(), keys);
        assertHashes(Value.read(input.shape()), withDictionaries(input.batch()), keys);
    }

    @Test
    void nanosecondTicksHashAsObjectsDo() {
        Batch ticks = own(new Batch(
                100,
                List.of(RandomGraph.column(DataType.TIMESTAMP_NANOS, 100, () -> Awkward.integer(random), memory))));
        for (Class<?> time : List.of(Instant.class, LocalDateTime.class)) {
            var shape = new Shape.Scalar(DataType.TIMESTAMP_NANOS, time, false);
            assertHashes(Value.read(shape), ticks, decode(shape, ticks));
        }
    }

    private void assertHashes(Value key, Batch input, List<Object> keys) {
        assertThat(Aggregator.canGroup(key.shape())).isTrue();
        var program = new Program(Exprs.TRUE, List.of(), Value.of(KeyHash.of(key)));
        boolean isItsOwnHash = key.javaClass().isEnum();
        List<Integer> expected = keys.stream().map(object -> KeyHash.of(object)).toList();
        for (Backend backend : Backend.NATIVE) {
            KernelContext context = backend.context(memory);
            assertSameRows(project(program, input, context), expected, backend);
            backend.assertRan(context, isItsOwnHash ? Backend.Route.NO_LOOP : Backend.Route.LOOPS);
        }
    }

    @ParameterizedTest
    @MethodSource("stringsAndBoxes")
    void stringsAndBoxesKeepTheirHashCode(List<Object> keys) {
        assertThat(keys).allMatch(key -> KeyHash.of(key) == Objects.hashCode(key));
    }

    @Test
    void anEnumHashesByPositionWhereverItIs() {
        List<Function<Object, Object>> holders = List.of(
                List::of, Set::of, Optional::of, part -> Map.of("key", part), part -> new Pair<>(1, List.of(part)));
        assertThat(holders)
                .allMatch(holder -> KeyHash.of(holder.apply(Sample.Size.LARGE)) == KeyHash.of(holder.apply(2)));
    }

    @Test
    void refusesArrays() {
        assertThatThrownBy(() -> KeyHash.of(new int[] {1}))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("array cannot be a key");
    }
}
