package dev.colonnade.ml;

import static dev.colonnade.ml.Workshop.matrix;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.colonnade.Backend;
import dev.colonnade.Colonnade;
import dev.colonnade.Row;
import dev.colonnade.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Every step against the values that `src/test/python/reference.py` got from scikit-learn.
class ScikitLearnTest {
    @RegisterExtension
    final Workshop workshop = new Workshop();

    @TempDir
    Path folder;

    record Case(JsonNode json) {
        FeatureSpec spec() {
            return FeatureSpec.parse("{\"features\": [{\"columns\": " + json.get("columns") + ", \"steps\": "
                    + json.get("steps") + "}]}");
        }

        void check(String part, double[][] actual) {
            JsonNode expected = json.get(part);
            assertThat(actual).hasDimensions(expected.size(), expected.get(0).size());
            for (int row = 0; row < actual.length; row++) {
                for (int column = 0; column < actual[row].length; column++) {
                    double value = expected.get(row).get(column).asDouble(Double.NaN);
                    double bound = json.get("tolerance").doubleValue() * (Math.abs(value) > 1 ? Math.abs(value) : 1);
                    assertThat(actual[row][column])
                            .as("%s row %d, column %d", part, row, column)
                            .isCloseTo(value, within(bound));
                }
            }
        }

        @Override
        public String toString() {
            return json.get("steps") + " of " + json.get("columns");
        }
    }

    static List<Case> cases() throws IOException {
        List<Case> cases = new ArrayList<>();
        for (String line : Files.readAllLines(Workshop.resource("expected.jsonl"))) {
            cases.add(new Case(new ObjectMapper().readTree(line)));
        }
        return cases;
    }

    @ParameterizedTest
    @MethodSource("cases")
    void fitsAndAppliesAlike(Case expected) {
        Colonnade context = workshop.open();
        Features train = FeatureModel.fitAndApply(expected.spec(), context.readCsv(Workshop.resource("train.csv")));
        expected.check("train", matrix(train.table()));

        FeatureModel model = FeatureModel.fit(expected.spec(), context.readCsv(Workshop.resource("train.csv")));
        expected.check(
                "test",
                matrix(model.apply(context.readCsv(Workshop.resource("test.csv")))
                        .table()));
        if (expected.json().get("names").isArray()) {
            assertThat(model.featureNames())
                    .isEqualTo(expected.json()
                            .get("names")
                            .valueStream()
                            .map(JsonNode::asText)
                            .toList());
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aSavedModelGivesTheSameBitsForTablesAndForRows(Case expected) {
        Colonnade context = workshop.open();
        FeatureModel fitted = FeatureModel.fit(expected.spec(), context.readCsv(Workshop.resource("train.csv")));
        double[][] features = matrix(
                fitted.apply(context.readCsv(Workshop.resource("test.csv"))).table());
        fitted.save(folder.resolve("model.json"));
        FeatureModel model = FeatureModel.load(folder.resolve("model.json"));

        for (Backend backend : List.of(Backend.SCALAR, Backend.SIMD)) {
            Colonnade compiling = workshop.open(Colonnade.builder().threads(1).backend(backend));
            assertThat(matrix(model.apply(compiling.readCsv(Workshop.resource("test.csv")))
                            .table()))
                    .isEqualTo(features);
            assertThat(compiling.lastJob().interpretedRows()).isZero();
        }

        Table test = context.readCsv(Workshop.resource("test.csv"))
                .select(model.inputNames().toArray(String[]::new));
        RowTransform transform = model.rowTransform();
        List<Object[]> rows =
                test.collect().stream().map(Row::values).map(List::toArray).toList();
        assertThat(rows.stream().map(transform::apply).toArray(double[][]::new)).isEqualTo(features);
        for (int row = 0; row < features.length; row++) {
            double[] dense = features[row];
            SparseRow sparse = transform.applySparse(rows.get(row));
            assertThat(sparse.indices())
                    .isEqualTo(IntStream.range(0, sparse.width())
                            .filter(index -> dense[index] != 0)
                            .toArray());
            assertThat(sparse.values())
                    .isEqualTo(Arrays.stream(dense).filter(value -> value != 0).toArray());
        }
    }
}
