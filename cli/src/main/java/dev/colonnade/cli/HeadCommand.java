package dev.colonnade.cli;

import dev.colonnade.Table;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// Prints the start of a table.
@Command(name = "head", description = "Shows a file's first rows.")
final class HeadCommand extends FileCommand {
    @Option(
            names = {"-n", "--rows"},
            paramLabel = "N",
            converter = Counts.ZeroOrMore.class,
            description = "How many. The default is ${DEFAULT-VALUE}.")
    private int rows = 10;

    @Override
    void run(Table table, Workbench bench) throws IOException {
        bench.print(table.limit(rows));
    }
}
