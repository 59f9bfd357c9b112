package dev.colonnade.bench.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.Colonnade;
import dev.colonnade.bench.features.Catalogue.Feature;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class FeaturesCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private int features(String... arguments) {
        return new CommandLine(new FeaturesCommand())
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments);
    }

    @Test
    void bothSidesAgreeOnEveryFeature(@TempDir Path scratch) throws IOException {
        List<String> checked = new ArrayList<>();
        for (Catalogue<?> catalogue : Catalogue.all()) {
            checked.addAll(check(catalogue, scratch));
        }

        assertThat(checked)
                .doesNotHaveDuplicates()
                .contains("object/cogroup", "table/median", "file/read-arrow", "step/pca");
    }

    private static <D> List<String> check(Catalogue<D> catalogue, Path scratch) throws IOException {
        try (var ctx = Colonnade.local()) {
            D data = catalogue.loader().load(ctx, 1000, scratch);
            for (Feature<D> feature : catalogue.features()) {
                feature.preparation().on(data);
                feature.check(feature.colonnade().on(data), feature.plain().on(data));
            }
        }
        return catalogue.features().stream().map(Feature::name).toList();
    }

    @Test
    void sidesThatDisagreeEndTheRun() {
        var wrong = new Feature<Integer>("long/wrong", _ -> 0, rows -> rows, rows -> rows - 1, 1e-9);

        assertThatThrownBy(() -> wrong.check(1000, 999))
                .hasMessage("On long/wrong, Colonnade gives 1000.0 and Java 999.0");
    }

    @Test
    void timesTheChosenFeatures() {
        assertThat(features("--quick", "--rows=1000", "string/(filter|join)$"))
                .as(err::toString)
                .isZero();

        assertThat(out.toString())
                .contains("On 1,000 rows", " of 2 are slower")
                .containsPattern("string/join +\\| +[0-9.]+ \\| +[0-9.]+ \\| +[0-9.]+x");
    }

    @Test
    void refusesAPatternThatChoosesNothing() {
        assertThat(features("nothing")).isEqualTo(2);
        assertThat(err.toString()).contains("No feature's name matches 'nothing'");
    }
}
