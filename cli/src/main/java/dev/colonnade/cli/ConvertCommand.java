package dev.colonnade.cli;

import dev.colonnade.Table;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/// Copies a table into another format.
@Command(name = "convert", description = "Copies a file into the format that the new name says.")
final class ConvertCommand extends FileCommand {
    @Parameters(index = "1", paramLabel = "OUTPUT", description = "A .csv, .tsv, .parquet or .arrow file.")
    private Path output = Path.of("");

    @Mixin
    private WriteFlags writeFlags = new WriteFlags();

    @Override
    void run(Table table, Workbench bench) {
        writeFlags.write(table, output);
    }
}
