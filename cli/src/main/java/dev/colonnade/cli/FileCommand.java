package dev.colonnade.cli;

import dev.colonnade.Table;
import java.io.IOException;
import picocli.CommandLine.Parameters;

/// A command about one table, which its first argument names.
abstract class FileCommand extends TableCommand {
    @Parameters(
            index = "0",
            paramLabel = "FILE",
            description = "A CSV, Parquet or Arrow file, a folder, or a glob in quotes.")
    private String path = "";

    abstract void run(Table table, Workbench bench) throws IOException;

    @Override
    final void run(Workbench bench) throws IOException {
        run(bench.read(path), bench);
    }
}
