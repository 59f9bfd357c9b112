package dev.colonnade.internal.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.kernels.testing.Backend;
import dev.colonnade.internal.kernels.testing.Fixture;
import dev.colonnade.internal.kernels.testing.Pair;
import dev.colonnade.internal.kernels.testing.Steps;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.shape.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/// One batch of these programs' strings would be several times their memory limit.
final class LongTextTest extends Fixture {
    private static final int LENGTH = 10_000;
    private static final List<Pair<Integer, String>> ROWS = IntStream.range(0, 700)
            .mapToObj(row -> new Pair<>(row, row % 7 == 0 ? null : "w" + row % 300))
            .toList();

    private final MemoryBudget small = own(new MemoryBudget(1 << 20));
    private final Rows plain = encode(ROWS);
    private final List<Batch> encodings = List.of(plain.batch(), withDictionaries(plain.batch()));

    private void project(Program program, Batch input, Backend backend, List<Object> results) {
        try (var projector = new Projector(program, backend.context(small))) {
            projector.projectInto(input, batch -> {
                assertThat(batch.textBytes(0, batch.rows())).isBetween(0L, 2 * small.batchBytes());
                results.addAll(decode(program.result().shape(), batch));
            });
        } finally {
            assertThat(small.used()).isZero();
        }
    }

    private void agree(Steps<Pair<Integer, String>, ?> steps) {
        for (Backend backend : List.of(Backend.INTERPRETER, Backend.SCALAR)) {
            for (Batch input : encodings) {
                List<Object> results = new ArrayList<>();
                project(steps.lift(plain.shape()), input, backend, results);
                assertSameRows(results, steps.call(ROWS), backend);
            }
        }
    }

    private static Steps<Pair<Integer, String>, Pair<Integer, String>> rows() {
        return Steps.from();
    }

    @Test
    void longResultsComeAFewAtATime() {
        String padding = "x".repeat(LENGTH);
        agree(rows().map(row -> new Pair<>(row, row.key() % 3 == 0 ? null : padding + row.key())));
        agree(rows().filter(row -> row.value() != null).map(row -> row.value().concat(padding)));
        agree(rows().filter(row -> row.value() != null).map(row -> row.value().repeat(LENGTH / 4)));
        agree(rows().map(row -> new Pair<>(row.key() > 1, "x".repeat(LENGTH))));
    }

    @Test
    void longIntermediatesAreNeverStored() {
        String padding = "x".repeat(LENGTH);
        agree(rows().filter(row -> (padding + row.value()).endsWith("7")).map(row -> (row.key() + padding).length()));
    }

    @Test
    void theRowsBeforeAFaultComeFirst() {
        var steps = rows().map(row -> "ab".repeat(20 * (500 - row.key())));
        List<Object> results = new ArrayList<>();
        assertThatThrownBy(() -> project(steps.lift(plain.shape()), plain.batch(), Backend.SCALAR, results))
                .cause()
                .hasMessage("count is negative: -20");
        assertSameRows(results, steps.call(ROWS.subList(0, 501)), "before the fault");
    }

    @Test
    void aReaderOutlivesAChangeOfLayout() {
        String padding = "x".repeat(LENGTH);
        var steps = rows().map(row -> new Pair<>(row.value() == null ? "none" : "some", padding + row.key()));
        Program program = steps.lift(plain.shape());
        Batch withoutNulls = own(plain.batch().map(ROWS.size(), Column::withoutValidity));
        try (var projector = new Projector(program, Backend.SCALAR.context(small));
                BatchReader first = projector.results(withoutNulls);
                BatchReader second = projector.results(plain.batch())) {
            first.next().close();
            second.next().close();
            try (Batch batch = first.next()) {
                assertThat(decode(program.result().shape(), batch))
                        .allMatch(pair -> ((Pair<?, ?>) pair).key().equals("some"));
            }
        }
        assertThat(small.used()).isZero();
    }
}
