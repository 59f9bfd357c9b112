package dev.colonnade.internal.serial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CopiesTest {
    private record Totals(double sum, long count) {}

    private record Both(Object first, Object second) {}

    private static Stream<Object> plainValues() {
        return Stream.of(
                new double[] {1, 2},
                new ArrayList<>(),
                new HashSet<>(),
                new HashMap<>(),
                new Both(new long[1], new Totals(1, 2)));
    }

    private static Stream<Object> otherValues() {
        return Stream.of(
                new int[][] {{1}},
                new TreeSet<String>(Comparator.reverseOrder()),
                new ArrayList<>(List.of(new Totals(1, 2))),
                new Both(Optional.of(new BitSet()), null));
    }

    /// Through a plain object stream, as a stage travels.
    private static Supplier<?> sent(Supplier<?> supplier) throws IOException, ClassNotFoundException {
        var bytes = new ByteArrayOutputStream();
        try (var stream = new ObjectOutputStream(bytes)) {
            stream.writeObject(supplier);
        }
        return (Supplier<?>) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    @Test
    void immutableValuesAreNotCopiedAndStillTravel() throws IOException, ClassNotFoundException {
        for (Object value : Arrays.asList(null, 1, "a", TimeUnit.DAYS, new Both(new Totals(1, 2), LocalDate.EPOCH))) {
            assertThat(Copies.isImmutable(value)).isTrue();
            assertThat(Copies.of(value).get()).isSameAs(value);
            assertThat(sent(Copies.of(value)).get()).isEqualTo(value);
        }
    }

    @ParameterizedTest
    @MethodSource({"plainValues", "otherValues"})
    void eachCallGivesAFreshEqualCopy(Object value) throws IOException, ClassNotFoundException {
        assertThat(Copies.isImmutable(value)).isFalse();
        for (Supplier<?> copies : List.of(Copies.of(value), sent(Copies.of(value)))) {
            Object copy = copies.get();
            assertThat(copy).hasSameClassAs(value).isNotSameAs(value).isNotSameAs(copies.get());
            assertThat(copy).usingRecursiveComparison().isEqualTo(value);
        }
    }

    @Test
    void plainValuesAreCopiedWithoutSerialization() {
        Predicate<Object> isSerialized = value -> Copies.of(value) instanceof Copies.Snapshot;
        assertThat(plainValues()).noneMatch(isSerialized);
        assertThat(otherValues()).allMatch(isSerialized);
    }

    @Test
    void copiesAreDeepAndShowTheOriginalAsItWas() {
        int[] array = {1};
        Supplier<Object> direct = Copies.of(new Both(array, "a"));
        Supplier<Object> serialized = Copies.of(new Both(array, List.of("a")));
        array[0] = 2;
        for (Supplier<Object> copies : List.of(direct, serialized)) {
            ((int[]) ((Both) copies.get()).first())[0] = 3;
            assertThat((int[]) ((Both) copies.get()).first()).containsExactly(1);
        }
    }

    @Test
    void whatTheOriginalHoldsTwiceTheCopyHoldsTwice() {
        int[] array = {1};
        var copy = (Both) Copies.of(new Both(array, array)).get();
        assertThat(copy.first()).isSameAs(copy.second()).isNotSameAs(array);
    }

    @Test
    void whatCannotBeCopiedIsRefusedAtOnce() {
        assertThatThrownBy(() -> Copies.of(new Both(1, new StringJoiner(""))))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("Both", "java.util.StringJoiner is not Serializable", "Make it");
    }
}
