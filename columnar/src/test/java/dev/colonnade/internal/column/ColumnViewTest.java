package dev.colonnade.internal.column;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.internal.testing.BudgetedTest;
import dev.colonnade.internal.testing.Columns;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ColumnViewTest extends BudgetedTest {
    @ParameterizedTest
    @EnumSource(DataType.class)
    void aSliceOfASliceOutlivesItsColumn(DataType type) {
        List<Object> values = Columns.random(type, 200, true, random);
        assertSlices(Columns.of(type, values, memory), values);
    }

    @Test
    void slicesDictionariesAndSequences() {
        List<Object> strings = Columns.random(DataType.STRING, 200, true, random);
        assertSlices(Columns.dictionary(strings, memory), strings);
        assertSlices(
                new SequenceColumn(5, 200), LongStream.range(5, 205).boxed().toList());
    }

    private void assertSlices(Column column, List<?> values) {
        long used = memory.used();
        Column inner;
        try (column;
                Column outer = column.slice(64, 136)) {
            inner = outer.slice(64, 65);
        }
        try (inner) {
            assertThat(memory.used()).isEqualTo(used);
            assertThat(Columns.values(inner)).isEqualTo(values.subList(128, 193));
        }
    }

    @Test
    void refusesASliceOffAWordOrPastTheEnd() {
        try (Column column = FixedColumn.allocate(DataType.BOOLEAN, 100, memory)) {
            assertThatThrownBy(() -> column.slice(8, 1)).hasMessageContaining("row 8");
            assertThatThrownBy(() -> column.slice(64, 37)).isInstanceOf(IndexOutOfBoundsException.class);
        }
    }

    @Test
    void replacesAndDropsValidity() {
        try (Column column = Columns.dictionary(List.of("a", "b", "c"), memory);
                FixedColumn present = Columns.fixed(DataType.BOOLEAN, List.of(1, 0, 1), memory);
                Column masked = column.withValidity(present);
                Column unmasked = masked.withoutValidity()) {
            assertThat(Columns.values(masked)).containsExactly("a", null, "c");
            assertThat(Columns.values(unmasked)).containsExactly("a", "b", "c");
        }
    }

    @Test
    void pruningKeepsPositions() {
        try (var batch = Batch.generate(70, 2, index -> new SequenceColumn(100L * index, 70));
                Batch pruned = batch.prune(BitSet.valueOf(new long[] {0b10}));
                Batch slice = pruned.slice(64, 2)) {
            assertThat(slice.column(0)).isSameAs(Column.UNREAD);
            assertThat(Columns.values(slice.column(1))).containsExactly(164L, 165L);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"BYTE", "SHORT", "CHAR", "INT", "LONG", "DATE", "TIMESTAMP", "TIMESTAMP_NANOS"})
    void aSliceHasTheRangeOfItsWholeColumn(DataType type) {
        List<Object> values = Columns.random(type, 130, false, random);
        var bounds = values.stream().mapToLong(Long.class::cast).summaryStatistics();
        try (Column column = Columns.of(type, values, memory);
                Column slice = column.slice(64, 9)) {
            assertThat(slice.range()).contains(new Range(bounds.getMin(), bounds.getMax()));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"BYTE", "SHORT", "INT", "LONG"})
    void aSliceOfOneValueHasJustThatForItsRange(DataType type) {
        List<Object> values = new ArrayList<>(Collections.nCopies(130, -3L));
        values.set(129, 7L);
        try (Column column = Columns.of(type, values, memory);
                Column constant = column.slice(64, 65);
                Column withLast = column.slice(64, 66)) {
            assertThat(constant.range()).contains(Range.of(-3));
            assertThat(withLast.range()).contains(new Range(-3, 7));
        }
    }

    @Test
    void onlyIntegersHaveARange() {
        try (Column doubles = Columns.fixed(DataType.DOUBLE, List.of(1), memory);
                Column empty = Columns.fixed(DataType.INT, List.of(), memory)) {
            assertThat(doubles.range()).isEmpty();
            assertThat(empty.range()).isEmpty();
        }
        assertThat(new SequenceColumn(-3, 5).range()).contains(new Range(-3, 1));
    }

    @Test
    void rangesDoNotOverflow() {
        Range all = Range.of(Long.MIN_VALUE).union(Range.of(Long.MAX_VALUE));
        assertThat(all.size()).isInfinite();
        assertThat(new Range(-1, 1).size()).isEqualTo(3);
        assertThat(all.contains(Range.of(0))).isTrue();
        assertThat(Range.of(0).contains(new Range(0, 1))).isFalse();
    }
}
