package dev.colonnade.cli;

import dev.colonnade.ColonnadeException;
import dev.colonnade.SaveMode;
import dev.colonnade.ml.FeatureReport;
import dev.colonnade.ml.Features;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// The flags for writing features.
final class FeatureFlags {
    @Option(names = "--float32", description = "Writes a .npy file in single precision, not double.")
    private boolean float32;

    @Option(
            names = "--keep",
            split = ",",
            paramLabel = "COLUMN",
            description = "Writes only these of the model's kept columns. LIBSVM takes one, as its label.")
    private List<String> keep = new ArrayList<>();

    @Option(names = "--no-keep", description = "Writes none of the model's kept columns.")
    private boolean keepsNone;

    @Mixin
    private WriteFlags writeFlags = new WriteFlags();

    SaveMode modeFor(Path file) {
        return writeFlags.modeFor(file);
    }

    /// What writes features in the format of the file's extension. All that can be checked without them is checked now.
    Function<Features, FeatureReport> writerFor(Path file) {
        String name = file.toString();
        require(keep.isEmpty() || !keepsNone, "Give --keep or --no-keep, not both.");
        require(!float32 || name.matches("(?is).*\\.npy"), "--float32 is only for a .npy file.");
        require(
                name.matches("(?is).*\\.(parquet|arrow|feather|[ct]sv(\\.gz|\\.zst)?|npy|libsvm|svm)"),
                "The name " + name + " does not say which format to write. End it with .parquet, .arrow, .csv, .tsv,"
                        + " .npy or .libsvm.");
        SaveMode mode = modeFor(file);
        return all -> {
            Features features = keep.isEmpty() && !keepsNone ? all : all.keeping(keep.toArray(String[]::new));
            if (float32) {
                return features.writeNpy(name, Features.Precision.FLOAT32, mode);
            }
            return name.matches("(?is).*\\.(npy|libsvm|svm)")
                    ? features.write(name, mode)
                    : features.write(table -> writeFlags.write(table, file));
        };
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new ColonnadeException(message, null);
        }
    }
}
