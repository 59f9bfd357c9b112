package dev.colonnade.ml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.Colonnade;
import dev.colonnade.Row;
import dev.colonnade.Table;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/// Opens contexts for a test, and checks afterwards that they hold no memory.
public final class Workshop implements AfterEachCallback {
    private final List<Colonnade> opened = new ArrayList<>();

    public Colonnade open() {
        return open(Colonnade.builder().threads(2));
    }

    public Colonnade open(Colonnade.Builder builder) {
        opened.add(builder.build());
        return opened.getLast();
    }

    /// A spec of one group, in JSON with single quotes.
    public static FeatureSpec spec(String columns, String steps) {
        return FeatureSpec.parse(
                ("{'features': [{'columns': [" + columns + "], 'steps': [" + steps + "]}]}").replace('\'', '"'));
    }

    public static Path resource(String name) {
        return Path.of(URI.create(Workshop.class.getResource(name).toString()));
    }

    /// The rows of a table of doubles.
    public static double[][] matrix(Table table) {
        return table.collect().stream()
                .map(Row::values)
                .map(row -> row.stream().mapToDouble(Double.class::cast).toArray())
                .toArray(double[][]::new);
    }

    @Override
    public void afterEach(ExtensionContext test) {
        for (Colonnade context : opened) {
            context.close();
            assertThat(context.memoryUsed()).as("off-heap bytes held").isZero();
        }
    }
}
