package dev.colonnade.internal.table;

import static java.util.stream.Collectors.joining;

import dev.colonnade.internal.io.FileScan;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Source;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.source.Scans;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Some columns of a table's files.
///
/// @param available how many columns the files have
record TableSource(FileScan scan, List<Field> fields, int available, String files) implements Source {
    @Override
    public List<String> preferredLocations(int partition) {
        return scan.hosts(partition);
    }

    @Override
    public int partitions() {
        return scan.splitCount();
    }

    @Override
    public Shape shape(List<@Nullable Shape> inputs) {
        return Field.rowShape(fields);
    }

    @Override
    public double roughRows(double[] inputs) {
        return scan.roughRows();
    }

    @Override
    public Elements open(Computation computation) {
        Shape shape = Field.rowShape(fields);
        FileScan.Reader batches =
                scan.open(computation.partition(), computation.demand().of(shape), computation.memory());
        return RowReader.of(shape, Scans.counted(batches, computation.task()));
    }

    @Override
    public String describe() {
        String names = fields.isEmpty() ? "" : fields.stream().map(Field::name).collect(joining(", ", " (", ")"));
        return "read " + files + ": " + fields.size() + " of " + available + " columns" + names;
    }
}
