package dev.colonnade.cli;

import static java.util.Objects.requireNonNull;

import dev.colonnade.Colonnade;
import dev.colonnade.ColonnadeException;
import dev.colonnade.CsvOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// A command that reads files as tables. This is the part that they share: the flags, and how they end.
abstract class TableCommand {
    /// What a shell reports for a command that Ctrl-C stopped.
    private static final int INTERRUPTED = 130;

    @Mixin
    private ContextOptions contextOptions = new ContextOptions();

    @ArgGroup(validate = false, heading = "%nFor CSV files that do not speak for themselves:%n")
    private CsvFlags csvFlags = new CsvFlags();

    @Option(names = "--stack-trace", description = "Shows a failure with its stack frames.")
    private boolean stackTrace;

    abstract void run(Workbench bench) throws IOException;

    /// Runs the command and returns its exit status.
    final int execute(Streams streams) {
        var results = new Results(streams);
        try (var interruption = new Interruption()) {
            try {
                run(results, streams.isWatched());
                return 0;
            } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
                if (interruption.hasHappened()) {
                    return INTERRUPTED;
                }
                return results.isUnwanted()
                        ? 0
                        : report(
                                results.failure().isPresent()
                                        ? results.failure().get()
                                        : e);
            }
        }
    }

    private void run(Results results, boolean showsProgress) throws IOException {
        CsvOptions csvOptions = csvFlags.options();
        try (Colonnade context = contextOptions.open();
                var bench = new Workbench(context, csvOptions, results, showsProgress)) {
            run(bench);
            bench.tellOfSkippedRows();
        }
    }

    private int report(Throwable failure) {
        Streams.tell(
                switch (failure) {
                    case ColonnadeException _ -> requireNonNull(failure.getMessage());
                    case IOException _ -> "Cannot write the result: " + failure.getMessage();
                    case StackOverflowError _ ->
                        "The query is too deep. Split it, and keep the first part's result in a file.";
                    case OutOfMemoryError _ ->
                        "The JVM's heap is full. Give it more, as with COLONNADE_JAVA_OPTS=-Xmx8g.";
                    default -> failure + " (--stack-trace shows where)";
                });
        if (stackTrace) {
            var trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            System.err.print(Streams.harmless(trace.toString().replace("\t", "    ")));
        }
        return 1;
    }
}
