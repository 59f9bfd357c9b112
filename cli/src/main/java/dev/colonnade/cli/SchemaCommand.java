package dev.colonnade.cli;

import dev.colonnade.Table;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;

/// Lists a table's columns.
@Command(name = "schema", description = "Shows the names and types of a file's columns.")
final class SchemaCommand extends FileCommand {
    private record Entry(String column, String type) {}

    @Override
    void run(Table table, Workbench bench) throws IOException {
        List<String> names = table.columns();
        List<String> types = table.types();
        List<Entry> entries = IntStream.range(0, names.size())
                .mapToObj(index -> new Entry(names.get(index), types.get(index)))
                .toList();
        bench.print(bench.context().parallelize(entries, 1).toTable());
    }
}
