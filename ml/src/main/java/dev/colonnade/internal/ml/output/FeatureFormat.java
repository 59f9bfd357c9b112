package dev.colonnade.internal.ml.output;

import dev.colonnade.internal.engine.Engine;
import dev.colonnade.internal.io.Compression;
import dev.colonnade.internal.io.arrow.ArrowFormat;
import dev.colonnade.internal.io.csv.CsvFormat;
import dev.colonnade.internal.io.csv.CsvSettings;
import dev.colonnade.internal.io.output.TableFormat;
import dev.colonnade.internal.io.parquet.ParquetFormat;
import dev.colonnade.internal.table.Relation;
import dev.colonnade.internal.table.TableWrites;
import dev.colonnade.internal.table.term.QueryException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// A way to write features.
public interface FeatureFormat {
    /// The format that a path's extension names.
    static FeatureFormat of(String location) {
        String name = location.toLowerCase(Locale.ROOT);
        if (name.matches("(?s).*\\.csv(\\.gz|\\.zst)?")) {
            var csv = new CsvFormat(CsvSettings.DEFAULT, Compression.of(location));
            return new AsTable(csv, csv.withoutHeader());
        }
        return switch (name.substring(name.lastIndexOf('.') + 1)) {
            case "npy" -> new NpyFormat(Double.BYTES);
            case "libsvm", "svm" -> new LibsvmFormat();
            case "parquet" -> new AsTable(new ParquetFormat(), null);
            case "arrow", "feather" -> new AsTable(new ArrowFormat(), null);
            default ->
                throw new QueryException("The extension of " + location
                        + " names no format for features. Use .parquet, .arrow, .csv, .npy or .libsvm.");
        };
    }

    /// Whether it makes the rows [FeatureRows#dense].
    boolean isDense();

    void write(Engine engine, FeatureRows features, String location, boolean replace);

    /// See [TableWrites#save].
    record AsTable(TableFormat format, @Nullable TableFormat continued) implements FeatureFormat {
        @Override
        public boolean isDense() {
            return true;
        }

        @Override
        public void write(Engine engine, FeatureRows features, String location, boolean replace) {
            TableWrites.save(engine, Relation.of(features.dense()), location, replace, format, continued);
        }
    }
}
