package dev.colonnade.internal.source;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.arrow.ArrowMemory;
import dev.colonnade.internal.arrow.WritableVectors;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.StringColumnBuilder;
import dev.colonnade.internal.io.ColumnRequest;
import dev.colonnade.internal.io.InputException;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.shape.Encoder;
import dev.colonnade.internal.shape.RecordType;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/// Turns rows into the Arrow batches that a user's function is given.
///
/// The vectors follow from the declared types alone, so they are the same for every batch, however the engine happens
/// to hold its rows.
public final class ToArrow {
    private static final String ADVICE =
            " Map the elements to a record of which each component is " + RowSchema.SCALARS + ".";

    private ToArrow() {}

    /// Takes over the reader, and cuts its batches so that their text fits when dictionaries are spelled out.
    public static RowReader cutByText(RowReader input, MemoryBudget memory) {
        return input.flatMap(rows -> {
            Batch whole = rows.batch().share();
            return RowReader.of(rows.shape(), new BatchReader() {
                private int from;

                @Override
                public @Nullable Batch next() {
                    int first = from;
                    int count = whole.rows() - first;
                    while (count > 1 && whole.textBytes(first, first + count) > memory.batchBytes()) {
                        count /= 2;
                    }
                    from += count;
                    return count == 0 ? null : whole.range(first, from, memory);
                }

                @Override
                public void close() {
                    whole.close();
                }
            });
        });
    }

    /// Nobody else may read the rows afterwards.
    ///
    /// @throws InputException if the elements have no vectors
    public static VectorSchemaRoot vectors(Rows rows, ArrowMemory arrow, MemoryBudget memory) {
        RowSchema schema = schemaOf(rows);
        List<ColumnRequest> requests = schema.requests();
        try (Batch declared = inDeclaredTypes(rows, schema, memory);
                Batch named = Batch.generate(
                        rows.count(),
                        requests.size(),
                        index -> enumsAsText(
                                declared.column(index), schema.fields().get(index), memory))) {
            return WritableVectors.of(
                    named,
                    requests.stream().map(ColumnRequest::name).toList(),
                    index -> schema.type().isRecord() && requests.get(index).nullable(),
                    arrow);
        }
    }

    private static RowSchema schemaOf(Rows rows) {
        if (hasNull(rows)) {
            throw new InputException(
                    "mapBatches cannot take a null element. Filter those out, or put each element in a record.");
        }
        if (rows.shape().equals(Shape.OBJECT.withNullable(rows.shape().nullable()))) {
            throw new InputException("mapBatches needs elements in columns, but " + whyObjects(rows) + "." + ADVICE);
        }
        return RowSchema.of(
                rows.shape().javaClass(),
                (String declaration) -> "mapBatches has no vector for " + declaration + "." + ADVICE);
    }

    private static boolean hasNull(Rows rows) {
        if (!rows.shape().nullable()) {
            return false;
        }
        Column first = rows.batch().column(0);
        return IntStream.range(0, rows.count()).anyMatch(row -> switch (rows.shape()) {
            case Shape.Struct _ -> first.bits(row) == 0;
            case Shape.Scalar scalar ->
                first.isNull(row) || (scalar.type() == DataType.OBJECT && first.object(row) == null);
        });
    }

    private static String whyObjects(Rows rows) {
        Class<?> type = requireNonNull(rows.batch().column(0).object(0)).getClass();
        Optional<String> obstacle = type.isRecord() ? RecordType.of(type).whyNotColumnar() : Optional.empty();
        return obstacle.map(why -> type.getSimpleName() + " stays an object, since " + why)
                .orElse("these are objects of mixed classes or without columns, such as a " + type.getSimpleName());
    }

    private static Batch inDeclaredTypes(Rows rows, RowSchema schema, MemoryBudget memory) {
        // Dropping a record's column of presence is free here, and would go through objects in the conversion.
        int first = rows.shape() instanceof Shape.Struct struct && struct.nullable() ? 1 : 0;
        Shape present = first == 0 ? rows.shape() : rows.shape().withNullable(false);
        try (var plain = new Rows(
                present,
                Batch.generate(
                        rows.count(),
                        rows.batch().width() - first,
                        index -> rows.batch().column(first + index).share()))) {
            return Encoder.convert(plain, schema.shape(), memory).batch();
        } catch (IllegalArgumentException e) {
            throw new InputException(
                    "mapBatches gives times in microseconds and dates in 32 bits, and one in "
                            + schema.type().getSimpleName()
                            + " does not fit. For a finer time, use truncatedTo(ChronoUnit.MICROS) first.",
                    e);
        }
    }

    private static Column enumsAsText(Column column, Shape.Scalar field, MemoryBudget memory) {
        if (!field.javaClass().isEnum()) {
            return column.share();
        }
        Object[] constants = field.javaClass().getEnumConstants();
        try (var names = new StringColumnBuilder(column.length(), memory)) {
            for (int row = 0; row < column.length(); row++) {
                if (column.isNull(row)) {
                    names.appendNull();
                } else {
                    names.append(((Enum<?>) constants[(int) column.bits(row)]).name());
                }
            }
            return names.build();
        }
    }
}
