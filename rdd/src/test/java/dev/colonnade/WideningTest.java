package dev.colonnade;

import static dev.colonnade.Col.col;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/// Types that prove too narrow, because they came from a sample or are those of a sum.
class WideningTest {
    private static final int ROWS = 200_000;

    @RegisterExtension
    final Contexts contexts = new Contexts();

    private final Colonnade ctx = contexts.open();

    @TempDir
    Path folder;

    /// Only the middle row, which no sample has, shows that `code` is text and `rare` a number.
    private Table sampled() throws IOException {
        Path file = Files.writeString(
                folder.resolve("late.csv"),
                IntStream.range(0, ROWS)
                        .mapToObj(row -> (row == ROWS / 2 ? "x1,5" : "1,") + ",padding to make it large")
                        .collect(joining("\n", "code,rare,padding\n", "\n")));
        Table table = ctx.readCsv(file);
        assertThat(table.types()).containsExactly("BIGINT", "VARCHAR", "VARCHAR");
        return table;
    }

    @Test
    void aStepIsNotRefusedForTheTypesOfASample() throws IOException {
        assertThat(sampled().filter(col("code").eq("x1")).count()).isEqualTo(1);
        assertThat(sampled().agg(col("rare").sum()).collect().getFirst().get(0)).isEqualTo(5L);
    }

    @Test
    void aWrongNameReadsNothing() throws IOException {
        Table table = sampled();

        assertThatThrownBy(() -> table.select("cod")).hasMessageContaining("\"code\"");
        assertThatThrownBy(() -> table.select(Col.call("lenght", col("code")))).hasMessageContaining("\"length\"");
        assertThat(table.types()).startsWith("BIGINT");
    }

    @Test
    void aQueryThatWideningBreaksNamesTheValue() throws IOException {
        assertThatThrownBy(sampled().agg(col("code").sum())::collect)
                .isInstanceOf(ColonnadeException.class)
                .hasMessageContainingAll("sum takes numbers", "\"x1\"");
    }

    @Test
    void describeGivesTheTypesOfAllTheValues() throws IOException {
        assertThat(sampled().describe().select("type", "mean").collect())
                .map(Row::toString)
                .containsExactly("[VARCHAR, null]", "[BIGINT, 5.0]", "[VARCHAR, null]");
    }

    @Test
    void aSumWidensWhenItHasTo() {
        Table halves = ctx.parallelize(List.of(1L << 62, 1L << 62), 2).toTable();
        Table total = halves.agg(col("value").sum()).cache();
        assertThat(total.types()).containsExactly("BIGINT");

        assertThat(total.collect().getFirst().get(0)).isEqualTo(BigDecimal.TWO.pow(63));
        assertThat(total.types()).containsExactly("DECIMAL(38,0)");
        assertThat(halves.limit(1).agg(col("value").sum()).collect().getFirst().get(0))
                .isEqualTo(1L << 62);
    }
}
