package dev.colonnade.internal.kernels.heap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.column.Utf8;
import dev.colonnade.internal.expr.Graphs;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.testing.Backend;
import dev.colonnade.internal.kernels.testing.Fixture;
import dev.colonnade.internal.kernels.testing.Sample;
import dev.colonnade.internal.kernels.testing.Steps;
import dev.colonnade.internal.kernels.testing.Steps.Fn;
import dev.colonnade.internal.shape.Rows;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class ByteFunctionTest extends Fixture {
    private final List<String> strings =
            Stream.generate(() -> Sample.randomText(random)).limit(1500).toList();
    private final Rows input = encode(strings);

    @Test
    void hashesAsciiOfEveryLength() {
        List<String> texts = IntStream.range(0, 400)
                .mapToObj(row -> new String(random.ints(row % 40, 0, 128).toArray(), 0, row % 40))
                .toList();
        var column = (StringColumn) encode(texts).batch().column(0);

        for (int row = 0; row < texts.size(); row++) {
            assertThat(TextHash.of(column.address(row), column.byteLength(row), column.address(row + 1)))
                    .isEqualTo(texts.get(row).hashCode());
        }
    }

    @Test
    void measuresAndHashesAsStringDoes() {
        Stream.<Fn<String, ?>>of(String::length, String::isEmpty, String::hashCode)
                .forEach(function -> check(function, true));
    }

    @Test
    void measuresAColumnOfAscii() {
        List<String> ascii = List.of("", "a", "some more than a word");
        Rows rows = encode(ascii);
        Steps<String, ?> steps = Steps.<String>from().map(String::length);
        Program program = steps.lift(rows.shape());

        assertSameRows(project(program, rows.batch(), Backend.SCALAR.context(memory)), steps.call(ascii), program);
    }

    /// Half of a surrogate pair matches inside a whole pair as a char, but not as bytes.
    @Test
    void searchesAsStringDoes() {
        Stream.concat(Sample.FRAGMENTS.stream(), strings.stream().limit(30))
                .forEach(text -> Stream.<Fn<String, ?>>of(
                                s -> s.equals(text),
                                s -> text.equals(s),
                                s -> s.startsWith(text),
                                s -> s.endsWith(text),
                                s -> s.contains(text),
                                s -> s.compareTo(text))
                        .forEach(function -> check(function, Utf8.isWellFormed(text))));
    }

    @Test
    void leavesOtherCallsToString() {
        Stream.<Fn<String, ?>>of(s -> s.startsWith("a", 1), s -> "ab".startsWith(s), s -> "日本a".contains(s))
                .forEach(function -> check(function, false));
    }

    private void check(Fn<String, ?> function, boolean onBytes) {
        Steps<String, ?> steps = Steps.<String>from().map(function);
        Program program = steps.lift(input.shape());
        assertSameRows(project(program, input.batch(), Backend.SCALAR.context(memory)), steps.call(strings), program);
        assertThat(Graphs.ordered(program.exprs()).stream()
                        .anyMatch(node -> ByteFunction.of(node).isPresent()))
                .as("on bytes: %s", program)
                .isEqualTo(onBytes);
    }
}
