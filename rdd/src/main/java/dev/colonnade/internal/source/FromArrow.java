package dev.colonnade.internal.source;

import dev.colonnade.internal.arrow.ArrowMemory;
import dev.colonnade.internal.arrow.ArrowTypes;
import dev.colonnade.internal.arrow.VectorBatches;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.io.ColumnRequest;
import dev.colonnade.internal.io.InputException;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Computation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/// Turns the Arrow batches that a user's code gives into rows. It copies and checks the vectors that are needed, and
/// looks at no others.
public final class FromArrow {
    private final RowSchema schema;
    private final String source;
    private final BitSet needed;
    private final MemoryBudget memory;

    /// @param producer names the user's code in messages
    public FromArrow(RowSchema schema, String producer, Computation computation) {
        this.schema = schema;
        this.source = "A batch from " + producer;
        this.needed = computation.demand().of(schema.shape());
        this.memory = computation.memory();
    }

    /// Takes over the batch.
    ///
    /// @throws InputException here or from the reader, if the vectors are not what the schema asks for
    public RowReader read(@Nullable VectorSchemaRoot root) {
        if (root == null) {
            throw new InputException(source + " is null. For no rows, give an empty one.");
        }
        try (var guard = new Scope()) {
            guard.<Resource>add(root::close);
            var names = new ColumnNames(
                    root.getFieldVectors().stream().map(FieldVector::getName).toList());
            List<@Nullable FieldVector> vectors = new ArrayList<>();
            List<DataType> types = new ArrayList<>();
            for (ColumnRequest request : schema.requests()) {
                FieldVector vector = needed.get(vectors.size()) ? find(request, root, names) : null;
                vectors.add(vector);
                types.add(vector == null ? request.type() : typeOf(vector, request));
            }
            var batches = checked(() -> VectorBatches.copying(vectors, root.getRowCount(), memory));
            return guard.handOver(
                    schema.readAs(types).rows(withoutMisplacedNulls(batches, root), () -> source, memory));
        }
    }

    /// A scalar takes a lone vector whatever its name.
    private FieldVector find(ColumnRequest request, VectorSchemaRoot root, ColumnNames names) {
        boolean isLone = !schema.type().isRecord() && root.getFieldVectors().size() == 1;
        return root.getVector(isLone ? 0 : names.indexOf(request, source));
    }

    private DataType typeOf(FieldVector vector, ColumnRequest request) {
        return ArrowTypes.fromArrow(vector.getField())
                .filter(type -> type == request.type()
                        || (type == DataType.TIMESTAMP_NANOS && request.type() == DataType.TIMESTAMP))
                .orElseThrow(() -> new InputException("%s has %s as %s, but %s needs %s."
                        .formatted(
                                source,
                                ColumnNames.quote(vector.getName()),
                                vector.getClass().getSimpleName(),
                                request.declaration(),
                                ArrowTypes.vectorName(request.type(), memory.allocator()))));
    }

    private BatchReader withoutMisplacedNulls(VectorBatches batches, VectorSchemaRoot root) {
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                try (Batch batch = FromArrow.this.<@Nullable Batch>checked(batches::next)) {
                    if (batch == null) {
                        return null;
                    }
                    needed.stream()
                            .forEach(index -> checkNulls(
                                    batch.column(index), schema.requests().get(index)));
                    return batch.share();
                }
            }

            @Override
            public void close() {
                root.close();
            }
        };
    }

    private void checkNulls(Column column, ColumnRequest request) {
        if (column.mayHaveNulls() && !request.nullable()) {
            throw new InputException(source + ", column " + request.name() + ": " + request.nullProblem());
        }
    }

    private <T extends @Nullable Object> T checked(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (IllegalArgumentException e) {
            throw new InputException(source + " is malformed. " + e.getMessage() + ".");
        }
    }

    /// @throws InputException if `producer` has left a vector open
    public static void requireReturned(ArrowMemory memory, String producer) {
        if (memory.bytesOnLoan() > 0) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "%,d bytes of Arrow memory were leaked by %s. Close each vector that is not in a batch that it gives.",
                    memory.bytesOnLoan(),
                    producer));
        }
    }
}
