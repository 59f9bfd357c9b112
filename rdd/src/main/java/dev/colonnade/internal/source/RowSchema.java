package dev.colonnade.internal.source;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.io.ColumnRequest;
import dev.colonnade.internal.io.InputException;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.PlanNode;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.shape.RecordType;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Shapes;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// Elements that are a row of named columns: a record whose components are scalars, or one scalar, named `value`.
///
/// @param fields how the engine holds each column
/// @param requests how each comes from outside, where an enum is text
public record RowSchema(Class<?> type, List<Shape.Scalar> fields, List<ColumnRequest> requests)
        implements Serializable {
    static final String SCALARS = "a primitive, a box, String, an enum, LocalDate, LocalDateTime or Instant";

    private record Declared(String name, Class<?> type, String declaration) {}

    /// @param source what the columns are to be read from
    /// @throws InputException if the type is no such row
    public static RowSchema of(Class<?> type, String source) {
        return of(
                type,
                declaration -> "No column of " + source + " can be read as " + declaration + ". Declare it as "
                        + SCALARS + ".");
    }

    /// @param refusal gives the message for a declaration that is not of a scalar
    static RowSchema of(Class<?> type, UnaryOperator<String> refusal) {
        return of(type, Shapes::ofClass, refusal);
    }

    /// For the rows of a table, which can also give a `BigDecimal`, as an object.
    public static RowSchema withDecimals(Class<?> type) {
        return of(
                type,
                declared -> declared == BigDecimal.class ? Optional.of(Shape.OBJECT) : Shapes.ofClass(declared),
                declaration -> "No column of the table can be read as " + declaration + ". Declare it as BigDecimal, "
                        + SCALARS + ".");
    }

    private static RowSchema of(
            Class<?> type, Function<Class<?>, Optional<Shape>> shapes, UnaryOperator<String> refusal) {
        List<Shape.Scalar> fields = new ArrayList<>();
        List<ColumnRequest> requests = new ArrayList<>();
        for (Declared column : columnsOf(type)) {
            if (!(shapes.apply(column.type()).orElse(null) instanceof Shape.Scalar scalar)) {
                throw new InputException(refusal.apply(column.declaration()));
            }
            DataType outside = column.type().isEnum() ? DataType.STRING : scalar.type();
            fields.add(scalar);
            requests.add(new ColumnRequest(column.name(), outside, scalar.nullable(), column.declaration()));
        }
        return new RowSchema(type, fields, requests);
    }

    private static List<Declared> columnsOf(Class<?> type) {
        if (!type.isRecord()) {
            return List.of(new Declared("value", type, type.getSimpleName() + " value"));
        }
        return Stream.of(type.getRecordComponents())
                .map(component -> new Declared(
                        component.getName(),
                        component.getType(),
                        component.getType().getSimpleName() + " " + type.getSimpleName() + "." + component.getName()))
                .toList();
    }

    public Shape shape() {
        return type.isRecord() ? new Shape.Struct(type, List.copyOf(fields), false) : fields.getFirst();
    }

    /// This schema with the types that its requests were answered with, which may be other forms of timestamp.
    public RowSchema readAs(List<DataType> types) {
        List<Shape.Scalar> read = new ArrayList<>();
        for (Shape.Scalar field : fields) {
            read.add(
                    field.javaClass().isEnum()
                            ? field
                            : new Shape.Scalar(types.get(read.size()), field.javaClass(), field.nullable()));
        }
        return new RowSchema(type, read, requests);
    }

    /// Takes over batches of the requested columns. The record's constructor is not applied.
    ///
    /// @param source names what is being read
    public RowReader rows(BatchReader batches, Supplier<String> source, MemoryBudget memory) {
        return RowReader.of(
                shape(),
                batches.map(read -> Batch.generate(read.rows(), read.width(), index -> {
                    Class<?> declared = fields.get(index).javaClass();
                    Column column = read.column(index);
                    return declared.isEnum() && !column.equals(Column.UNREAD)
                            ? new EnumParser(declared, requests.get(index), source).ordinals(column, memory)
                            : column.share();
                })));
    }

    /// The rows with the record's constructor applied, unless skipping it is invisible.
    public PlanNode construct(PlanNode rows) {
        boolean canSkip = !type.isRecord()
                || (RecordType.of(type).hasPlainConstructor()
                        && RecordType.of(type).whyNotColumnar().isEmpty());
        return canSkip ? rows : rows.then(new RowStep.Construct(type));
    }
}
