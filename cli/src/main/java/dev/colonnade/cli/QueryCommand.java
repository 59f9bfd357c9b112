package dev.colonnade.cli;

import dev.colonnade.Table;
import dev.colonnade.cli.sql.Sql;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// Answers a query.
@Command(name = "query", description = "Answers a SELECT: a table on a terminal, and CSV in a pipe.")
final class QueryCommand extends TableCommand {
    @Parameters(paramLabel = "SQL", description = "Such as \"SELECT city, count(*) FROM 'trips.csv' GROUP BY city\".")
    private String query = "";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Writes the result to a .csv, .tsv, .parquet or .arrow file.")
    private @Nullable Path output;

    @Option(names = "--explain", description = "Shows the plan in place of the rows.")
    private boolean explain;

    @Option(
            names = {"-n", "--rows"},
            paramLabel = "N",
            converter = Counts.ZeroOrMore.class,
            description = "The most rows to show on a terminal. The default is ${DEFAULT-VALUE}.")
    private int terminalRows = 100;

    @Mixin
    private WriteFlags writeFlags = new WriteFlags();

    static QueryCommand withoutOptions(String query) {
        var command = new QueryCommand();
        command.query = query;
        return command;
    }

    @Override
    void run(Workbench bench) throws IOException {
        Table result = new Sql(bench.context(), bench::read).query(query);
        if (explain) {
            bench.print(result.explain().stripTrailing() + "\n");
        } else if (output != null) {
            writeFlags.write(result, output);
        } else {
            bench.print(result, terminalRows, writeFlags.csvOptions());
        }
    }
}
