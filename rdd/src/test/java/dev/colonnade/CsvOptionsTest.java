package dev.colonnade;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class CsvOptionsTest {
    private static final CsvOptions DEFAULTS = CsvOptions.defaults();

    @RegisterExtension
    final Contexts contexts = new Contexts();

    private final Colonnade ctx = contexts.open();

    @TempDir
    Path folder;

    private Table table(String text, CsvOptions options) throws IOException {
        return ctx.readCsv(
                Files.writeString(folder.resolve("a.csv"), text, ISO_8859_1).toString(), options);
    }

    private String rows(String text, CsvOptions options) throws IOException {
        return table(text, options).collect().toString();
    }

    @Test
    void theLayoutCanBeGiven() throws IOException {
        assertThat(rows("a:b\n1:2\n", DEFAULTS.withDelimiter(':'))).isEqualTo("[[1, 2]]");
        assertThat(rows("a,b\nx,y\n", DEFAULTS.withHeader(false))).isEqualTo("[[a, b], [x, y]]");
        assertThat(rows("1,2\n3,4\n", DEFAULTS.withHeader(true))).isEqualTo("[[3, 4]]");
        assertThat(rows("x,y\na,b\nc,d\n", DEFAULTS.withSkipLines(1))).isEqualTo("[[c, d]]");
        assertThat(rows("name\nZoë\n", DEFAULTS.withEncoding(ISO_8859_1))).isEqualTo("[[Zoë]]");
    }

    @Test
    void textIsQuotedAlikeFromEachPartitionsDictionary() throws IOException {
        List<String> texts = List.of("plain", "12", "a,b", "Order 2024", "May 3 2024", "", "say \"it\"");
        List<String> fields =
                List.of("plain", "\"12\"", "\"a,b\"", "Order 2024", "\"May 3 2024\"", "\"\"", "\"say \"\"it\"\"\"");
        Path file = folder.resolve("out.csv");

        contexts.cache(ctx.parallelize(Samples.listOf(6000, row -> texts.get(row % 7)), 3))
                .coalesce(1)
                .toTable()
                .writeCsv(file.toString());

        assertThat(Files.readAllLines(file).stream().skip(1))
                .isEqualTo(Samples.listOf(6000, row -> fields.get(row % 7)));
    }

    @Test
    void spellingsCanBeGiven() throws IOException {
        String text = "day;n\n01/02/2024;1,234\n";

        assertThat(rows(
                        text,
                        DEFAULTS.withDateOrder(CsvOptions.DateOrder.DAY_FIRST).withDecimalMark(',')))
                .isEqualTo("[[2024-02-01, 1.234]]");
        assertThat(rows(
                        text,
                        DEFAULTS.withDateOrder(CsvOptions.DateOrder.MONTH_FIRST).withDecimalMark('.')))
                .isEqualTo("[[2024-01-02, 1234]]");
        assertThat(rows("a,b\nNA,-999\nx,1\n", DEFAULTS.withNulls("-999"))).isEqualTo("[[NA, null], [x, 1]]");
    }

    @Test
    void typesHaveTheNamesThatACastTakes() throws IOException {
        CsvOptions options = DEFAULTS.withType("A", "DOUBLE")
                .withType("a", "int")
                .withType("b", "text")
                .withType("c", "numeric(9, 2)");

        assertThat(table("a,b,c\n1,2,3.5\n", options).types()).containsExactly("INTEGER", "VARCHAR", "DECIMAL(9,2)");
    }

    @Test
    void aSelfJoinCountsEachSkippedRowOnce() throws IOException {
        Table table = table("a,b\n1,x\n3\n4,y\n", DEFAULTS.withSkipBadRows(true));

        assertThat(table.join(table, "a").count()).isEqualTo(2);
        assertThat(ctx.lastJob().skippedRows()).isEqualTo(1);
        assertThat(table.count()).isEqualTo(2);
        assertThat(ctx.skippedRows()).isEqualTo(1);
    }

    @Test
    void writingFollowsTheOptionsAndThenTheName() throws IOException {
        Table table = table("a,b,c\n1.5,,=x\n", DEFAULTS);
        Path file = folder.resolve("out.tsv");

        table.writeCsv(file.toString());
        assertThat(file).hasContent("a\tb\tc\n1.5\t\t=x\n");
        CsvOptions options = DEFAULTS.withDelimiter(';')
                .withHeader(false)
                .withDecimalMark(',')
                .withNulls("nil")
                .withEscapeFormulas(true);
        table.writeCsv(file.toString(), options, SaveMode.OVERWRITE);
        assertThat(file).hasContent("1,5;nil;'=x\n");
    }

    @Test
    void optionsAreValues() {
        assertThat(DEFAULTS.withType("a", "DATE"))
                .isEqualTo(DEFAULTS.withType("a", "date"))
                .hasSameHashCodeAs(DEFAULTS.withType("a", "date"))
                .isNotEqualTo(DEFAULTS);
    }

    @Test
    void impossibleOptionsAreRefusedAtOnce() {
        assertThatIllegalArgumentException().isThrownBy(() -> DEFAULTS.withDelimiter('"'));
        assertThatIllegalArgumentException().isThrownBy(() -> DEFAULTS.withSkipLines(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> DEFAULTS.withDecimalMark(';'));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> DEFAULTS.withType("a", "MONEY"))
                .withMessageContaining("DECIMAL(p,s)");
        assertThatIllegalArgumentException().isThrownBy(() -> DEFAULTS.withType("a", "INTEGER[]"));
    }
}
