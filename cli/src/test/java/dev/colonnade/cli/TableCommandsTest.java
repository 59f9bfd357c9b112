package dev.colonnade.cli;

import static dev.colonnade.cli.Streams.Kind.TERMINAL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableCommandsTest {
    private static final String TRIPS = """
            city,fare,day
            Oslo,12.5,2024-01-31
            "Lima, Peru",,2024-02-01
            Oslo,7.5,2024-02-02
            """;

    @TempDir
    Path folder;

    private Path trips;

    @BeforeEach
    void writeTrips() throws IOException {
        trips = write("trips.csv", TRIPS);
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private static String all(Object path) {
        return "SELECT * FROM '" + path + "'";
    }

    @Test
    void aPipeGetsCsvAndATerminalAGrid() {
        String query = "SELECT trips.city, sum(fare) AS total FROM '" + trips + "' GROUP BY city ORDER BY total";

        assertThat(Outcome.of("query", query).success()).isEqualTo("city,total\nOslo,20.0\n\"Lima, Peru\",\n");
        assertThat(Outcome.on(TERMINAL, "query", query).success())
                .containsPattern("Oslo\\W+20.0")
                .contains("varchar", "Lima, Peru");
        assertThat(Outcome.on(TERMINAL, "query", query, "-n", 1).success())
                .contains("more rows")
                .doesNotContain("Lima");
        assertThat(Outcome.of("query", all(trips) + " WHERE false").success()).isEqualTo("city,fare,day\n");
    }

    @Test
    void foldersAndGlobsAreTables() throws IOException {
        write("parts/a.csv", TRIPS);
        write("parts/b.csv", TRIPS);

        for (String path : List.of("parts", "parts/", "parts/*.csv")) {
            assertThat(Outcome.of("query", "SELECT count(*) AS n FROM '" + folder + "/" + path + "'")
                            .success())
                    .isEqualTo("n\n6\n");
        }
    }

    @Test
    void explainRunsNothing() {
        assertThat(Outcome.of("query", "--explain", "SELECT city::INTEGER FROM '" + trips + "'")
                        .success())
                .contains("Stage 1", "1 of 3 columns");
    }

    @Test
    void filesCanBeLookedAt() {
        assertThat(Outcome.of("schema", trips).success())
                .isEqualTo("column,type\ncity,VARCHAR\nfare,DOUBLE\nday,DATE\n");
        assertThat(Outcome.of("head", trips, "-n", 1).success()).isEqualTo("city,fare,day\nOslo,12.5,2024-01-31\n");
        assertThat(Outcome.of("describe", trips).success()).contains("histogram", "fare,DOUBLE,2,1,2,", ",10.0,");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv", "csv.gz", "parquet", "arrow"})
    void convertingKeepsTheRows(String extension) {
        Path copy = folder.resolve("copy.v2." + extension);

        assertThat(Outcome.of("convert", trips, copy).success()).isEmpty();

        assertThat(copy).isRegularFile();
        assertThat(Outcome.of("head", copy).success()).isEqualTo(TRIPS);
    }

    @Test
    void aFileIsReplacedOnlyOnRequestAndOnlyByAWholeResult() {
        assertThat(Outcome.of("query", "SELECT 1 AS a", "-o", trips).failure()).contains("--overwrite");
        assertThat(Outcome.of("query", "SELECT city::INTEGER FROM '" + trips + "'", "-o", trips, "--overwrite")
                        .failure())
                .contains("Oslo");
        assertThat(trips).hasContent(TRIPS);
        assertThat(folder.toFile().list()).containsExactly("trips.csv");

        Outcome.of("query", "SELECT max(fare) AS a FROM '" + trips + "'", "-o", trips, "--overwrite")
                .success();
        assertThat(trips).hasContent("a\n12.5");
    }

    @Test
    void csvFlagsReachTheReader() throws IOException {
        Path file = Files.writeString(
                folder.resolve("odd.csv"), "a^b^c^d^e\nZürich^1,500^01/02/2024^?^7\n", StandardCharsets.ISO_8859_1);

        String flags =
                "--delimiter ^ --no-header --skip-lines 1 --encoding latin1 --decimal-mark , --date-order day-first --null ? --type column4=DECIMAL(3,1) --threads 1 --memory 64m";
        assertThat(Outcome.of(Stream.concat(Stream.of("head", file), Stream.of(flags.split(" ")))
                                .toArray())
                        .success())
                .isEqualTo("column0,column1,column2,column3,column4\nZürich,1.5,2024-02-01,,7.0\n");
    }

    @Test
    void skippedRowsAreCounted() throws IOException {
        Path file = write("ragged.csv", "a,b\n1,2\n3,4\n5,6,7\n8,9\n1,2,3\n");

        assertThat(Outcome.of("query", all(file), "-o", folder.resolve("out.csv"))
                        .failure())
                .contains("--skip-bad-rows");
        for (String query : List.of(
                all(file),
                all(file) + " ORDER BY a",
                "SELECT count(*) FROM '" + file + "'",
                all(file) + " x JOIN '" + file + "' y USING (a)")) {
            assertThat(Outcome.of("query", query, "--skip-bad-rows").err())
                    .as(query)
                    .isEqualTo("colonnade: skipped 2 bad rows\n");
        }
        assertThat(Outcome.of("describe", file, "--skip-bad-rows").err()).isEqualTo("colonnade: skipped 2 bad rows\n");
    }

    @Test
    void theRowsThatASubquerySkipsAreCounted() throws IOException {
        Path other = write("other.csv", "a,b\n1,x\n3\n4,y\n");
        String query = all(trips) + " WHERE fare > (SELECT max(a) FROM '" + other + "')";

        assertThat(Outcome.of("query", query, "--skip-bad-rows", "-o", folder.resolve("out.csv"))
                        .err())
                .isEqualTo("colonnade: skipped 1 bad row\n");
    }

    @Test
    void everydayNumbersHaveNoExponent() {
        assertThat(Outcome.of(
                                "query",
                                "SELECT 12345678.123456::DOUBLE a, 1.2345e-4 b, 1e14 c, 33554432::FLOAT d, 1e15 e")
                        .success())
                .isEqualTo("a,b,c,d,e\n12345678.123456,0.00012345,100000000000000.0,33554432.0,1.0E15\n");
    }

    @Test
    void otherFormatsAreRefused() throws IOException {
        assertThat(Outcome.of("head", write("a.jsonl", "{\"a\":1}\n")).failure())
                .contains("is JSON");
        assertThat(Outcome.of("convert", trips, folder).failure()).contains("does not say which format");
    }

    @Test
    void aTildeIsTheHomeFolder() {
        assertThat(Outcome.of("query", all("~/no such file.csv")).failure())
                .contains(System.getProperty("user.home") + "/no such file.csv");
    }

    @Test
    void formulasCanBeKeptAsText() {
        assertThat(Outcome.of("query", "SELECT '=1+1' AS a", "--escape-formulas")
                        .success())
                .contains("'=1+1");
    }

    @Test
    void aReportIsWritten() {
        Outcome.of("query", all(trips), "--report", folder.resolve("job.html")).success();

        assertThat(folder.resolve("job.html")).content(UTF_8).contains("trips.csv");
    }

    @Test
    void controlCharactersNeverReachATerminal() throws IOException {
        Path file = write("escape.csv", "a\033[2J,b\nx\033]0;title\007,1\ny\u009b,2\n");

        for (Outcome outcome : List.of(
                Outcome.on(TERMINAL, "head", file),
                Outcome.on(TERMINAL, "schema", file),
                Outcome.on(TERMINAL, "describe", file),
                Outcome.on(TERMINAL, "query", all(file), "--explain"),
                Outcome.on(TERMINAL, "query", "SELECT c FROM '" + file + "'"))) {
            assertThat(outcome.out() + outcome.err()).contains("[2J").doesNotContainPattern("[\\p{Cc}&&[^\\n]]");
        }
        assertThat(Outcome.of("head", file).success()).contains("x\033]0;title\007");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            head;nowhere.csv                   | 1 | nowhere.csv
            query;SELECT fair FROM 'FILE'      | 1 | The nearest name is "fare"
            query;SELECT 2147483647 + 1;-o;FILE.csv | 1 | INTEGER
            convert;FILE;FILE.xlsx             | 1 | End it with .csv
            head;FILE;--encoding;klingon       | 1 | no encoding 'klingon'
            head;FILE;--delimiter;ab           | 1 | one character
            head;FILE;--type;fare=MONEY        | 1 | MONEY
            head;FILE;--date-order;dmy         | 1 | day-first or month-first
            head;FILE;--threads;0              | 2 | not a whole number from 1
            head;FILE;-n;-1                    | 2 | not a whole number from 0
            head;FILE;--memory;512             | 2 | such as 512m
            head;FILE;--report;FILE            | 2 | does not end in .html
            """)
    void aMistakeGetsAMessageAndNoStackTrace(String arguments, int status, String message) {
        Outcome outcome = Outcome.of(
                (Object[]) arguments.replace("FILE", trips.toString()).split(";"));

        assertThat(outcome.status()).isEqualTo(status);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains(message).doesNotContain("Exception", "\tat ");
    }

    @ParameterizedTest
    @CsvSource({"PIPE, 0", "FILE, 1"})
    void onlyAPipeMayStopTakingTheResult(Streams.Kind kind, int status) throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();

        assertThat(Main.execute(new Streams(closed, kind, false), "query", all(trips)))
                .isEqualTo(status);
    }

    @Test
    void theTrainingRunWorks() throws IOException {
        assertThat(Outcome.of("train", write("Job.java", "void main() {}")).success())
                .isEmpty();
    }
}
