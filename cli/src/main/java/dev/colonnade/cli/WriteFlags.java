package dev.colonnade.cli;

import dev.colonnade.ColonnadeException;
import dev.colonnade.CsvOptions;
import dev.colonnade.SaveMode;
import dev.colonnade.Table;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.BiConsumer;
import picocli.CommandLine.Option;

/// The flags for writing a result.
final class WriteFlags {
    @Option(names = "--overwrite", description = "Replaces the output file if there is one.")
    private boolean overwrite;

    @Option(
            names = "--escape-formulas",
            description = "In the CSV that is written, puts ' before text that a spreadsheet would run.")
    private boolean escapeFormulas;

    CsvOptions csvOptions() {
        return CsvOptions.defaults().withEscapeFormulas(escapeFormulas);
    }

    /// Writes a table in the format of the file's extension.
    void write(Table table, Path file) {
        writerFor(table, file.toString()).accept(file.toString(), modeFor(file));
    }

    /// @throws ColonnadeException if the file exists and may not be replaced
    SaveMode modeFor(Path file) {
        if (!overwrite && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new ColonnadeException(file + " exists already. To replace it, add --overwrite.", null);
        }
        return overwrite ? SaveMode.OVERWRITE : SaveMode.ERROR_IF_EXISTS;
    }

    private BiConsumer<String, SaveMode> writerFor(Table table, String name) {
        return switch (name.toLowerCase(Locale.ROOT)
                .replaceFirst("(?s).*(\\.\\w+\\.(gz|zst)|\\.(?!gz|zst)\\w+)$", "$1")) {
            case ".csv", ".csv.gz", ".csv.zst", ".tsv", ".tsv.gz", ".tsv.zst" ->
                (path, mode) -> table.writeCsv(path, csvOptions(), mode);
            case ".parquet" -> table::writeParquet;
            case ".arrow", ".feather" -> table::writeArrow;
            default ->
                throw new ColonnadeException(
                        "The name " + name
                                + " does not say which format to write. End it with .csv, .tsv, .parquet or .arrow.",
                        null);
        };
    }
}
