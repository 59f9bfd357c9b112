package dev.colonnade.internal.column;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.testing.BudgetedTest;
import dev.colonnade.internal.testing.Columns;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class GatherTest extends BudgetedTest {
    @ParameterizedTest
    @MethodSource(LENGTHS)
    void picksRowsOfEveryKindOfColumn(int count) {
        for (DataType type : DataType.values()) {
            for (boolean nulls : new boolean[] {false, true}) {
                assertGathers(Columns.of(type, Columns.random(type, 200, nulls, random), memory), count);
            }
        }
        assertGathers(Columns.dictionary(Columns.random(DataType.STRING, 200, true, random), memory), count);
        assertGathers(new SequenceColumn(Long.MAX_VALUE - 199, 200), count);
    }

    private void assertGathers(Column whole, int count) {
        int[] rows = random.ints(count + 3, 0, 136).toArray();
        try (whole;
                Column source = whole.slice(64, 136);
                Column picked = Gather.rows(source, rows, count, memory)) {
            List<Object> values = Columns.values(source);
            assertThat(Columns.values(picked))
                    .as(source.type().name())
                    .isEqualTo(
                            Arrays.stream(rows, 0, count).mapToObj(values::get).toList());
        }
    }

    @Test
    void keepsTheDictionaryAndLeaksNothingWhenMemoryRunsOut() {
        try (DictionaryColumn source = Columns.dictionary(Arrays.asList("a", null, "b"), memory)) {
            assertCleanUnderEveryLimit(small -> {
                try (var picked = (DictionaryColumn) Gather.rows(source, new int[] {2, 1}, 2, small)) {
                    assertThat(picked.entries()).isSameAs(source.entries());
                }
            });
        }
    }

    @Test
    void picksNoRows() {
        for (int length : new int[] {0, 5}) {
            try (Batch source = Columns.everyKind(length, random, memory);
                    Batch none = Gather.rows(source, new int[0], 0, memory)) {
                assertThat(Columns.types(none)).isEqualTo(Columns.types(source));
                assertThat(Columns.values(none)).allMatch(List::isEmpty);
            }
        }
    }

    @Test
    void picksStringsOfEveryShortLengthAndWritesNothingPastThem() {
        List<String> values = IntStream.range(0, 70)
                .mapToObj(length -> "0123456789".repeat(7).substring(70 - length))
                .toList();
        try (StringColumn source = Columns.strings(values, memory)) {
            for (int row = 0; row < 63; row++) {
                soilPooledBuffers();
                try (var picked = (StringColumn) Gather.rows(source, new int[] {row, 1}, 2, memory)) {
                    assertThat(Columns.values(picked)).containsExactly(values.get(row), "9");
                    assertThat(OffHeap.toArray(picked.address(2), 63 - row)).containsOnly(-1);
                }
            }
        }
    }

    /// The pool hands these out next, for the offsets and the text.
    private void soilPooledBuffers() {
        try (var scope = new Scope()) {
            scope.add(memory.allocate(64)).fill(64, (byte) -1);
            scope.add(memory.allocate(64)).fill(64, (byte) -1);
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "9, 1", "10, 2", "14, 2", "15, 3", "1000, 4"})
    void countsThePickedRowsWhosePlainTextFits(long maxBytes, int expected) {
        List<String> values = List.of("a", "bbbb");
        int[] rows = {1, 0, 1, 0, 1};
        try (var source = new Batch(
                        2,
                        List.of(
                                Columns.strings(values, memory),
                                Columns.dictionary(values, memory),
                                Columns.strings(List.of("cccc", "d"), memory)));
                Batch dictionaryOnly = source.prune(BitSet.valueOf(new long[] {0b010}))) {
            assertThat(Gather.fitting(source, rows, 4, maxBytes)).isEqualTo(expected);
            assertThat(Gather.fitting(source, rows, 0, maxBytes)).isZero();
            assertThat(Gather.fitting(dictionaryOnly, rows, 4, maxBytes)).isEqualTo(4);
        }
    }
}
