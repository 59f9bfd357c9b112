package dev.colonnade.internal.kernels.sort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.SequenceColumn;
import dev.colonnade.internal.kernels.testing.Pair;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.MemoryLimitException;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shapes;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TopRowsTest extends SortFixture {
    private static final List<SortKey> DESCENDING = List.of(new SortKey(0, true, true));

    @ParameterizedTest
    @EnumSource
    void keepsTheFirstRowsOfAStableSort(Values values) {
        for (Case sample : cases(values, 3000)) {
            List<Row> sorted = sample.sorted();
            for (int count : List.of(1, 10, 700, Integer.MAX_VALUE)) {
                TopRows top = own(new TopRows(sample.keys(), count, memory));
                split(sample.batch(), random.nextBoolean() ? 64 : 1088).forEach(top::add);
                assertSameRows(
                        decode(sample.shape(), own(top.finish())),
                        sorted.stream().limit(count).toList(),
                        count + " by " + sample.keys());
            }
        }
    }

    @Test
    void carriesObjectsAndUnreadColumns() {
        TopRows top = own(new TopRows(DESCENDING, 2, memory));
        for (int key : List.of(3, 9, 1, 4, 9, 2, 8)) {
            Rows row = encode(List.of(new Pair<>(key, List.of(key))));
            top.add(own(row.batch().with(List.of(Column.UNREAD))));
        }
        Batch best = own(top.finish());
        assertThat(List.of(best.column(1).object(0), best.column(1).object(1))).containsExactly(List.of(9), List.of(9));
        assertThat(best.column(2)).isSameAs(Column.UNREAD);
    }

    @Test
    void anEmptyBatchGivesNoRows() {
        TopRows top = own(new TopRows(DESCENDING, 2, memory));
        top.add(own(new Batch(0, List.of(new SequenceColumn(0, 0)))));
        assertThat(own(top.finish()).rows()).isZero();
    }

    @Test
    void holdsLittleHoweverManyRowsPass() {
        try (var small = new MemoryBudget(1 << 16);
                var top = new TopRows(DESCENDING, 3, small)) {
            addAscending(top);
            try (Batch best = top.finish()) {
                assertThat(decode(Shapes.ofObject(0L), best)).containsExactly(199_999L, 199_998L, 199_997L);
            }
        }
    }

    @Test
    void runningOutOfMemoryLeavesNothing() {
        try (var small = new MemoryBudget(1 << 16)) {
            try (var top = new TopRows(DESCENDING, 3000, small)) {
                assertThatThrownBy(() -> addAscending(top)).isInstanceOf(MemoryLimitException.class);
            }
            assertThat(small.used()).isZero();
        }
    }

    private static void addAscending(TopRows top) {
        for (int start = 0; start < 200_000; start += 1000) {
            try (var rows = new Batch(1000, List.of(new SequenceColumn(start, 1000)))) {
                top.add(rows);
            }
        }
    }
}
