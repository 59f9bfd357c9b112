package dev.colonnade.internal.shape;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.shape.Samples.Pair;
import dev.colonnade.internal.shape.Samples.Trip;
import dev.colonnade.internal.shape.Shape.Scalar;
import dev.colonnade.internal.shape.Shape.Struct;
import dev.colonnade.internal.testing.BudgetedTest;
import dev.colonnade.internal.testing.Columns;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EncoderTest extends BudgetedTest {
    private final Encoder encoder = new Encoder(memory);

    private Rows encode(Object... elements) {
        return encoder.encode(elements, elements.length);
    }

    private static void assertHolds(Rows rows, Object... elements) {
        assertThat(rows.batch().columns().stream().map(Column::type).toList())
                .isEqualTo(rows.shape().columnTypes());
        assertThat(Arrays.asList(new Decoder().decode(rows))).isEqualTo(Arrays.asList(elements));
    }

    @ParameterizedTest
    @MethodSource(LENGTHS)
    void everyKindComesBackEqualWithAndWithoutNulls(int length) {
        for (Function<Random, Object> kind : Samples.KINDS) {
            Object[] elements = Samples.draw(kind, length, random);
            for (int nulls : new int[] {0, length / 4 + 1}) {
                random.ints(nulls, 0, length).forEach(row -> elements[row] = null);
                try (Rows rows = new Encoder(memory).encode(elements, length)) {
                    assertThat(rows.shape()).isEqualTo(Samples.shapeOfAll(elements));
                    assertHolds(rows, elements);
                }
            }
        }
    }

    @Test
    void nestedElementsComeBackEqualAlsoFromAWiderShape() {
        for (int round = 0; round < 400; round++) {
            Function<Random, Object> source = Samples.source(random, 4);
            Object[] elements = Samples.draw(source, 1 + random.nextInt(70), random);
            Function<Random, Object> other = random.nextBoolean() ? source : Samples.source(random, 3);
            Shape wider = Samples.shapeOfAll(Samples.draw(other, 70, random));
            try (Rows rows = new Encoder(memory).encode(elements, elements.length);
                    Rows converted = Encoder.convert(rows, Shapes.union(rows.shape(), wider), memory)) {
                assertHolds(rows, elements);
                assertThat(converted.shape()).isEqualTo(Shapes.union(rows.shape(), wider));
                assertHolds(converted, elements);
            }
        }
    }

    @Test
    void anOptionalIsAStructOfItsContent() {
        try (Rows empty = encode(Optional.empty());
                Rows mixed = encode(Optional.of(new Pair<>(1, Optional.of("a"))), null, Optional.empty());
                Rows widened = Encoder.convert(empty, mixed.shape(), memory)) {
            assertThat(empty.shape()).isEqualTo(new Struct(Optional.class, List.of(Shape.NULL), false));
            assertThat(mixed.shape().columnTypes())
                    .containsExactly(DataType.BOOLEAN, DataType.BOOLEAN, DataType.INT, DataType.STRING);
            assertHolds(mixed, Optional.of(new Pair<>(1, Optional.of("a"))), null, Optional.empty());
            assertHolds(widened, Optional.empty());
        }
    }

    @Test
    void endsABatchWhereItsTextWouldBeTooLong() {
        String tenth = "x".repeat((int) memory.batchBytes() / 10);
        Object[] elements = new Object[1_012];
        Arrays.fill(elements, new Pair<>("", null));
        Arrays.fill(elements, 0, 11, new Pair<>(tenth, tenth));
        elements[11] = new Pair<>(tenth.repeat(11), "");
        List<Integer> counts = new ArrayList<>();
        for (int from = 0; from < elements.length; from += counts.getLast()) {
            try (Rows rows = encoder.encodeSome(elements, from, elements.length)) {
                assertHolds(rows, Arrays.copyOfRange(elements, from, from + rows.count()));
                counts.add(rows.count());
            }
        }
        assertThat(counts).containsExactly(5, 5, 1, 1, 1_000);
    }

    @Test
    void anAccentIsFoundAnywhereInText() {
        for (int length : new int[] {0, 1, 2, 5, 8, 15, 2_046, 2_047}) {
            for (int before : new int[] {0, length / 2, length}) {
                String accented = "a".repeat(before) + "é" + "b".repeat(length - before);
                Object[] elements = {accented, "c".repeat(2_048), "", null, "d", accented, "e".repeat(3_000), "f"};
                try (Rows rows = encode(elements)) {
                    assertHolds(rows, elements);
                }
            }
        }
    }

    @Test
    void keepsTheBitsOfANaN() {
        long doubleBits = 0xFFF8_0000_0000_1234L;
        int floatBits = 0xFFC0_1234;
        try (Rows rows = encode(new Pair<>(Double.longBitsToDouble(doubleBits), Float.intBitsToFloat(floatBits)))) {
            var decoded = (Pair<?, ?>) new Decoder().decode(rows)[0];
            assertThat(Double.doubleToRawLongBits((Double) decoded.key())).isEqualTo(doubleBits);
            assertThat(Float.floatToRawIntBits((Float) decoded.value())).isEqualTo(floatBits);
        }
    }

    @Test
    void remembersWhatItHasSeen() {
        encode(new Pair<>(null, 1)).close();
        try (Rows rows = encoder.encode(new Object[] {new Pair<>("a", 2), "beyond the count"}, 1)) {
            assertThat(rows.shape())
                    .isEqualTo(new Struct(
                            Pair.class,
                            List.of(new Scalar(DataType.STRING, String.class, true), Shapes.ofObject(2)),
                            false));
            assertHolds(rows, new Pair<>("a", 2));
        }
    }

    @Test
    void aNullRecordDoesNotMakeItsFieldsNullable() {
        var trip = new Trip("Queens", 1, 2.0);
        try (Rows rows = encode(null, trip, null)) {
            assertThat(rows.shape()).isEqualTo(Shapes.ofObject(trip).withNullable(true));
            assertHolds(rows, null, trip, null);
        }
    }

    @Test
    void aRecordThatChangesItsArgumentsIsKeptAsItIs() {
        record Doubled(int value) {
            Doubled {
                value *= 2;
            }
        }
        var doubled = new Doubled(1);
        try (Rows rows = encode(new Pair<>(1, doubled))) {
            assertThat(((Pair<?, ?>) new Decoder().decode(rows)[0]).value()).isSameAs(doubled);
        }
    }

    @Test
    void loopsAreCompiledOnlyOnceTheyPay() {
        record Reading(boolean valid, long time, String unit) {}
        for (int count : new int[] {RecordLoops.REFLECTED_ROWS, 2}) {
            Object[] elements = IntStream.range(0, count)
                    .mapToObj(row -> row % 2 == 0 ? new Reading(row % 4 == 0, row, "m") : null)
                    .toArray();
            try (Rows rows = encode(elements)) {
                assertHolds(rows, elements);
            }
            assertThat(RecordType.of(Reading.class).loops().isCompiled()).isEqualTo(count == 2);
        }
    }

    @Test
    void convertingNullabilityTakesNoMemory() {
        try (Rows rows = encode(new Pair<>("a", 1), new Pair<>("b", 2))) {
            long used = memory.used();
            Shape nullable = Shapes.union(rows.shape(), Shapes.ofObject(new Pair<>(null, null)));
            try (Rows there = Encoder.convert(rows, nullable, memory);
                    Rows back = Encoder.convert(there, rows.shape(), memory)) {
                assertThat(memory.used()).isEqualTo(used);
                assertHolds(back, new Pair<>("a", 1), new Pair<>("b", 2));
            }
        }
    }

    @Test
    void convertingDoesNotReviveAnIgnoredValidity() {
        Shape shape = Shapes.ofObject(0);
        try (var rows = new Rows(
                        shape, new Batch(2, List.of(Columns.fixed(DataType.INT, Arrays.asList(1, null), memory))));
                Rows converted = Encoder.convert(rows, shape.withNullable(true), memory)) {
            assertHolds(rows, 1, 0);
            assertHolds(converted, 1, 0);
        }
    }

    @Test
    void refusesATargetThatCannotHoldTheElements() {
        try (Rows rows = encode(new Pair<>("a", 1), new Pair<>("b", null))) {
            for (Object narrow : List.of(new Pair<>("a", 1), new Pair<>("a", 1L), "a")) {
                assertThatThrownBy(() -> Encoder.convert(rows, Shapes.ofObject(narrow), memory))
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageContaining("cannot hold");
            }
        }
    }

    @Test
    void leaksNothingWhenMemoryRunsOut() {
        Object[] elements = {
            new Pair<>(new Trip("a", 1, null), Instant.EPOCH), null, new Pair<>(new Trip("b", 2, 3.0), null)
        };
        assertCleanUnderEveryLimit(small -> {
            try (Rows rows = new Encoder(small).encode(elements, elements.length);
                    Rows wide = Encoder.convert(
                            rows, Shapes.union(rows.shape(), Shapes.ofObject(new Pair<>(null, Instant.MAX))), small)) {
                assertHolds(wide, elements);
            }
        });
    }
}
