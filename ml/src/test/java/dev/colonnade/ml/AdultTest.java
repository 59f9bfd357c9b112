package dev.colonnade.ml;

import static dev.colonnade.Col.col;
import static dev.colonnade.ml.Step.Strategy.MOST_FREQUENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.colonnade.Col;
import dev.colonnade.Colonnade;
import dev.colonnade.CsvOptions;
import dev.colonnade.Row;
import dev.colonnade.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class AdultTest {
    private static final Path DATA = Stream.of("../shared", "../../shared")
            .map(shared -> Path.of(shared, "data/real/adult"))
            .filter(Files::isDirectory)
            .findFirst()
            .orElse(Path.of("absent"));
    private static final List<String> COLUMNS = List.of(("age workclass fnlwgt education education_num marital_status"
                    + " occupation relationship race sex capital_gain capital_loss hours country label")
            .split(" "));
    private static final FeatureSpec SPEC = FeatureSpec.builder()
            .keep("label")
            .add(
                    List.of("age", "fnlwgt", "education_num", "capital_gain", "capital_loss", "hours"),
                    Step.standardScale())
            .add(
                    List.of(
                            "workclass",
                            "education",
                            "marital_status",
                            "occupation",
                            "relationship",
                            "race",
                            "sex",
                            "country"),
                    Step.impute(MOST_FREQUENT),
                    Step.oneHot())
            .build();

    @RegisterExtension
    final Workshop workshop = new Workshop();

    @TempDir
    Path folder;

    private Colonnade context;

    @BeforeEach
    void open() {
        assumeTrue(Files.isDirectory(DATA), "The Adult data is not in ../shared/data");
        context = workshop.open();
    }

    private Table read(String file) {
        Table table = context.readCsv(DATA.resolve(file), CsvOptions.defaults().withNulls("?"));
        List<Col> columns = table.allColumns();
        return table.select(IntStream.range(0, columns.size())
                .mapToObj(index -> columns.get(index).as(COLUMNS.get(index)))
                .toArray(Col[]::new));
    }

    @Test
    void bothFilesGet105Features() throws IOException {
        Path file = folder.resolve("model.json");
        FeatureModel.fit(SPEC, read("adult.data")).save(file);
        FeatureModel model = FeatureModel.load(file);

        JsonNode age = new ObjectMapper().readTree(file.toFile()).at("/features/0/steps/0/columns/0");
        assertThat(age.get("center").doubleValue()).isCloseTo(38.581647, within(1e-6));
        assertThat(age.get("scale").doubleValue()).isCloseTo(13.640223, within(1e-6));
        assertThat(model.featureNames()).hasSize(105).startsWith("age").contains("workclass_Private");

        String output = folder.resolve("train.parquet").toString();
        FeatureReport train = model.apply(read("adult.data")).write(output);
        assertThat(train.rows()).isEqualTo(32_561);
        assertThat(train.imputed())
                .containsEntry("workclass", 1836L)
                .containsEntry("country", 583L)
                .containsEntry("sex", 0L);
        Table written = context.readParquet(output);
        assertThat(written.columns()).hasSize(106).startsWith("label", "age");
        Row totals = written.agg(
                        col("age").mean().as("age"),
                        col("workclass_Private").sum().as("private"))
                .collect()
                .getFirst();
        assertThat(totals.getDouble("age")).isCloseTo(0, within(1e-12));
        assertThat(totals.getDouble("private")).isEqualTo(22_696 + 1836);

        Features test = model.apply(read("adult.test"));
        assertThat(test.table().columns()).isEqualTo(written.columns());
        assertThat(test.report().imputed()).containsEntry("workclass", 963L);
        assertThat(test.report().unseen())
                .hasSize(8)
                .allSatisfy((_, count) -> assertThat(count).isZero());
    }
}
