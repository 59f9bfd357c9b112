package dev.colonnade.internal.source;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.io.ColumnRequest;
import dev.colonnade.internal.io.FileScan;
import dev.colonnade.internal.io.FileTable;
import dev.colonnade.internal.io.InputException;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Source;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Shapes;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The columns of files that a record's components ask for. The record's constructor has not been applied to them.
public record RecordSource(FileScan scan, Shape.Struct record, String describe) implements Source {
    /// @throws InputException if the files cannot give the record
    public static RecordSource of(FileTable files, Class<? extends Record> recordClass, int minPartitions) {
        List<Shape.Scalar> wanted = new ArrayList<>();
        List<ColumnRequest> requests = new ArrayList<>();
        for (RecordComponent component : recordClass.getRecordComponents()) {
            Shape.Scalar shape = shapeOf(component, files);
            DataType type = shape.javaClass().isEnum() ? DataType.STRING : shape.type();
            wanted.add(shape);
            requests.add(new ColumnRequest(component.getName(), type, shape.nullable(), declaration(component)));
        }
        FileScan scan = files.scan(requests, minPartitions);
        List<Shape> fields = new ArrayList<>();
        for (Shape.Scalar shape : wanted) {
            DataType read = scan.types().get(fields.size());
            fields.add(
                    shape.javaClass().isEnum() ? shape : new Shape.Scalar(read, shape.javaClass(), shape.nullable()));
        }
        return new RecordSource(scan, new Shape.Struct(recordClass, fields, false), "read " + files.describe());
    }

    private static Shape.Scalar shapeOf(RecordComponent component, FileTable files) {
        if (Shapes.ofClass(component.getType()).orElse(null) instanceof Shape.Scalar scalar
                && scalar.type() != DataType.OBJECT) {
            return scalar.withNullable(!component.getType().isPrimitive());
        }
        throw new InputException("No column of " + files.describe() + " can be read as " + declaration(component)
                + ". Declare it as a primitive, a box, String, an enum, LocalDate, LocalDateTime or Instant.");
    }

    static String declaration(RecordComponent component) {
        return component.getType().getSimpleName() + " "
                + component.getDeclaringRecord().getSimpleName() + "." + component.getName();
    }

    @Override
    public double roughRows(double[] inputs) {
        return scan.roughRows();
    }

    @Override
    public int partitions() {
        return scan.splitCount();
    }

    @Override
    public Shape shape(List<@Nullable Shape> inputs) {
        return record;
    }

    @Override
    public RowReader open(Computation computation) {
        BitSet columns = computation.demand().of(record);
        FileScan.Reader batches = scan.open(computation.partition(), columns, computation.memory());

        RecordComponent[] components = record.javaClass().getRecordComponents();
        Map<Integer, EnumParser> enums = new HashMap<>();
        columns.stream()
                .filter(column -> components[column].getType().isEnum())
                .forEach(column -> enums.put(column, new EnumParser(components[column], batches::file)));
        return RowReader.of(
                record,
                batches.map(read -> Batch.generate(read.rows(), read.width(), index -> {
                    EnumParser parser = enums.get(index);
                    return parser == null
                            ? read.column(index).share()
                            : parser.ordinals(read.column(index), computation.memory());
                })));
    }
}
