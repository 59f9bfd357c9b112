package dev.colonnade.cli;

import dev.colonnade.Table;
import java.io.IOException;
import picocli.CommandLine.Command;

/// Prints [Table#describe].
@Command(name = "describe", description = "Shows statistics and a small histogram for each of a file's columns.")
final class DescribeCommand extends FileCommand {
    @Override
    void run(Table table, Workbench bench) throws IOException {
        bench.print(table.describe());
    }
}
