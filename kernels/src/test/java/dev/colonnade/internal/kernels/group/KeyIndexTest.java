package dev.colonnade.internal.kernels.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.kernels.testing.Backend;
import dev.colonnade.internal.kernels.testing.Fixture;
import dev.colonnade.internal.kernels.testing.Pair;
import dev.colonnade.internal.kernels.testing.Sample;
import dev.colonnade.internal.kernels.testing.Steps.Fn;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Against a map from the keys as objects to their numbers.
class KeyIndexTest extends Fixture {
    private static final List<Sample> SAMPLES = Sample.ROWS.subList(0, 2048);

    record Unit() {}

    record Rounded(int value) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Rounded that && value / 16 == that.value / 16;
        }

        @Override
        public int hashCode() {
            return value / 16;
        }
    }

    static Stream<Named<Fn<Sample, Object>>> keys() {
        return Stream.of(
                Named.of("empty record", _ -> new Unit()),
                Named.of("boolean", Sample::flag),
                Named.of("int", Sample::i),
                Named.of("long", Sample::l),
                Named.of("nearly constant", r -> new Pair<>(r.i() % 500 == 1 ? 3 : 4, "same")),
                Named.of("high bits", r -> r.l() << 54),
                Named.of("nullable int", Sample::count),
                Named.of("nullable double", Sample::price),
                Named.of("NaN and zeros", r -> r.d() * 0),
                Named.of("NaNs of many patterns", r -> Float.intBitsToFloat(r.i() | 0x7F000000)),
                Named.of("string", Sample::text),
                Named.of("many strings", r -> r.text() + r.s()),
                Named.of("nullable string", Sample::note),
                Named.of("two strings", r -> new Pair<>(r.text(), r.note())),
                Named.of(
                        "many words",
                        r -> new Pair<>(new Pair<>(r.l() >> 60, r.date()), new Pair<>(r.m() >> 62, r.size()))),
                Named.of(
                        "nested nulls",
                        r -> r.flag() ? null : new Pair<>(r.count(), r.b() > 0 ? null : new Pair<>(r.c(), r.note()))),
                Named.of("list", r -> r.flag() ? null : List.of(r.b())),
                Named.of("own equality", r -> new Rounded(r.s())));
    }

    @ParameterizedTest
    @MethodSource("keys")
    void numbersKeysInOrderOfArrival(Fn<Sample, Object> key) {
        Rows input = encode(SAMPLES.stream().map(key::apply).toList());
        List<Batch> plain = split(input.batch(), 256);
        List<Batch> shared = split(withDictionaries(input.batch()), 256);
        List<Batch> changing = plain.stream().map(this::withDictionaries).toList();
        KeyIndex index = own(KeyIndex.of(input.shape(), Backend.SCALAR.context(memory)));
        for (List<Batch> added : List.of(plain, shared, changing)) {
            for (List<Batch> sought : List.of(shared, plain)) {
                check(index, input.shape(), added, sought);
                index.clear();
                index.reserve(random.nextInt(3000));
            }
        }
    }

    private static void check(KeyIndex index, Shape shape, List<Batch> added, List<Batch> sought) {
        Map<Object, Integer> numbers = new HashMap<>();
        for (int batch = 0; batch < added.size(); batch++) {
            for (Batch keys : List.of(sought.get(batch), sought.getFirst())) {
                assertSameRows(
                        ids(index::find, keys),
                        decode(shape, keys).stream()
                                .map(key -> numbers.getOrDefault(key, -1))
                                .toList(),
                        "found");
            }
            assertThat(index.size()).isEqualTo(numbers.size());
            assertSameRows(
                    ids(index::add, added.get(batch)),
                    decode(shape, added.get(batch)).stream()
                            .map(key -> numbers.computeIfAbsent(key, _ -> numbers.size()))
                            .toList(),
                    "added");
        }
    }

    private static List<Integer> ids(BiConsumer<Batch, int[]> operation, Batch keys) {
        int[] ids = new int[keys.rows()];
        operation.accept(keys, ids);
        return Arrays.stream(ids).boxed().toList();
    }

    @Test
    void growsToManyKeys() {
        List<Long> longs =
                random.longs(100_000, 0, 80_000).map(key -> key * 4096).boxed().toList();
        for (List<?> keys : List.of(
                longs,
                longs.stream().map(key -> new Pair<>(key % 7, key)).toList(),
                longs.stream().map(key -> "key " + key).toList())) {
            Rows input = encode(keys);
            List<Batch> batches = split(input.batch(), Batch.MAX_ROWS);
            check(own(KeyIndex.of(input.shape(), Backend.SCALAR.context(memory))), input.shape(), batches, batches);
        }
    }

    @Test
    void whatLiesUnderANullDoesNotCount() {
        var present =
                (FixedColumn) encode(List.of(false, true, false, true)).batch().column(0);
        for (List<?> keys : List.of(List.of(1L, 1L, 2L, 0L), List.of("a", "a", "b", ""))) {
            Rows input = encode(keys);
            Batch batch = own(input.batch().map(4, column -> column.withValidity(present)));
            KeyIndex index = own(KeyIndex.of(input.shape().withNullable(true), Backend.SCALAR.context(memory)));
            assertThat(ids(index::add, batch)).containsExactly(0, 1, 0, 2);
            assertThat(ids(index::find, input.batch())).containsExactly(1, 1, -1, 2);
        }
    }

    @Test
    void keysAreOffTheHeapAndFindingKeepsNothing() {
        Rows one = encode(List.of("a"));
        Batch others = encode(
                        IntStream.range(0, 5000).mapToObj(Integer::toString).toList())
                .batch();
        KeyIndex index = own(KeyIndex.of(one.shape(), Backend.SCALAR.context(memory)));
        long empty = memory.used();
        ids(index::add, one.batch());
        long filled = memory.used();
        assertThat(ids(index::find, others)).containsOnly(-1);
        assertThat(memory.used()).isEqualTo(filled).isGreaterThan(empty);
    }

    @Test
    void refusesArrays() {
        Rows arrays = encode(List.of(new int[] {1}));
        KeyIndex index = own(KeyIndex.of(arrays.shape(), Backend.SCALAR.context(memory)));
        for (BiConsumer<Batch, int[]> operation : List.<BiConsumer<Batch, int[]>>of(index::add, index::find)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> ids(operation, arrays.batch()))
                    .withMessageContaining("An array cannot be a key");
        }
    }
}
