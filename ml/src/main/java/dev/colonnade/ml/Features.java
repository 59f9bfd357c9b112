package dev.colonnade.ml;

import dev.colonnade.SaveMode;
import dev.colonnade.Table;
import dev.colonnade.internal.engine.Failures;
import dev.colonnade.internal.ml.output.Application;
import dev.colonnade.internal.ml.output.FeatureFormat;

/// A model applied to a table: its kept columns and then its features, with the rows in their order. Each method here
/// computes them anew.
public final class Features {
    private final FeatureModel model;
    private final Application application;

    Features(FeatureModel model, Application application) {
        this.model = model;
        this.application = application;
    }

    /// The model that gives these features.
    public FeatureModel model() {
        return model;
    }

    /// A table with a column for each feature, of which there may be 10,000. A feature is a `DOUBLE`, with NaN for a
    /// missing value, unless no step has encoded its text.
    public Table table() {
        return Failures.whileUsingFiles(application::table);
    }

    /// Writes one file, in the format that its extension names. It appears when it is complete.
    ///
    /// @return what was counted on the way
    public FeatureReport write(String path) {
        return write(path, SaveMode.ERROR_IF_EXISTS);
    }

    /// Like [#write(String)], and can replace what is there.
    public FeatureReport write(String path, SaveMode mode) {
        return Failures.whileUsingFiles(
                () -> application.write(path, FeatureFormat.of(path), mode == SaveMode.OVERWRITE));
    }

    /// Counts what [#write] would, without writing.
    public FeatureReport report() {
        return application.report();
    }
}
