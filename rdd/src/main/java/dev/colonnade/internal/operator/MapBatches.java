package dev.colonnade.internal.operator;

import dev.colonnade.function.BatchFunction;
import dev.colonnade.internal.arrow.ArrowMemory;
import dev.colonnade.internal.lift.Lifter;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.UserCode;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.source.FromArrow;
import dev.colonnade.internal.source.RowSchema;
import dev.colonnade.internal.source.ToArrow;
import java.util.List;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/// Calls a user's function on each batch, as Arrow vectors.
public record MapBatches(BatchFunction function, RowSchema results) implements Operator {
    private static final String PRODUCER = "the function given to mapBatches";

    @Override
    public Elements open(Computation computation) {
        MemoryBudget memory = computation.memory();
        ArrowMemory arrow = computation.own(new ArrowMemory(memory));
        RowReader input = computation.own(ToArrow.cutByText(
                computation.input(0, computation.demand().readingAll()).rows(), memory));
        var fromArrow = new FromArrow(results, PRODUCER, computation);
        Scope current = computation.own(new Scope());
        return RowReader.concat(() -> {
            current.close();
            FromArrow.requireReturned(arrow, PRODUCER);
            try (Rows rows = input.next()) {
                if (rows == null) {
                    return null;
                }
                VectorSchemaRoot vectors = ToArrow.vectors(rows, arrow, memory);
                current.<Resource>add(vectors::close);
                return fromArrow.read(UserCode.call(() -> function.call(vectors, arrow.allocator())));
            }
        });
    }

    @Override
    public Shape shape(List<@Nullable Shape> inputs) {
        return results.shape();
    }

    @Override
    public String describe() {
        return "called on batches: mapBatches " + Lifter.locate(function);
    }
}
