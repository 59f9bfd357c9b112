package dev.colonnade.internal.column;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.testing.BudgetedTest;
import dev.colonnade.internal.testing.Columns;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchTest extends BudgetedTest {
    @Test
    void aRangeHasItsRowsAndIsAViewWhereItCanBe() {
        try (Batch batch = Columns.everyKind(200, random, memory)) {
            long used = memory.used();
            for (int[] bounds : new int[][] {{0, 200}, {0, 3}, {64, 199}, {1, 200}, {65, 65}, {200, 200}}) {
                try (Batch range = batch.range(bounds[0], bounds[1], memory)) {
                    assertThat(memory.used() == used).isEqualTo(bounds[0] % 64 == 0);
                    assertThat(Columns.values(range))
                            .isEqualTo(Columns.values(batch).stream()
                                    .map(values -> values.isEmpty() ? values : values.subList(bounds[0], bounds[1]))
                                    .toList());
                }
            }
        }
    }

    @Test
    void countsTextAsIfDictionariesWerePlain() {
        List<String> values = List.of("skipped", "é", "four", "é", "skipped");
        List<Column> columns =
                List.of(Columns.strings(values, memory), Columns.dictionary(values, memory), new SequenceColumn(0, 5));
        try (var batch = new Batch(5, columns);
                var builder = new BatchBuilder(Columns.types(batch), 0, memory)) {
            assertThat(batch.textBytes(1, 4)).isEqualTo(2 * 8);
            builder.append(batch, 1, 4);
            assertThat(builder.bytes()).isEqualTo(2 * 8 + 3 * (4 + 4 + 8));
        }
    }

    @Test
    void aBuilderJoinsPiecesAtAnyAlignmentAndKnowsTheirBytes() {
        int rows = 3 * Batch.MAX_ROWS;
        try (Batch whole = Columns.everyKind(rows, random, memory);
                Batch source = new Batch(rows, List.of())
                        .with(whole.columns().stream()
                                .filter(column -> column != Column.UNREAD)
                                .toList());
                var builder = new BatchBuilder(Columns.types(source), 0, memory)) {
            int from = 0;
            while (from < Batch.MAX_ROWS) {
                int to = from + random.nextInt(300);
                builder.append(source, from, to);
                from = to;
            }
            builder.append(source, from, rows);
            long bytes = builder.bytes();
            try (Batch joined = builder.build()) {
                assertThat(Columns.values(joined)).isEqualTo(Columns.values(source));
                assertThat(bytes - joined.bytes()).as("the objects").isBetween(8L * rows, 200L * rows);
            }
        }
    }
}
