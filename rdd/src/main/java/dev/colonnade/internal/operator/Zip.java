package dev.colonnade.internal.operator;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Pairs the elements at the same positions of two inputs.
public record Zip() implements Operator, SelfContained {
    @Override
    public Elements open(Computation computation) {
        Cursor keys = computation.own(new Cursor(computation, 0));
        Cursor values = computation.own(new Cursor(computation, 1));
        return (RowReader) () -> {
            int count = Math.min(keys.available(), values.available());
            if (count == 0 && keys.available() != values.available()) {
                throw new IllegalArgumentException(
                        "zip needs the same number of elements in each partition of both datasets, but the "
                                + (keys.available() == 0 ? "first" : "second") + " has fewer");
            }
            if (count == 0) {
                return null;
            }
            try (Rows key = keys.take(count);
                    Rows value = values.take(count)) {
                return Pairs.of(key, value);
            }
        };
    }

    /// An input whose batches need not end where the other's do.
    private static final class Cursor implements Resource {
        private final RowReader input;
        private final MemoryBudget memory;
        private @Nullable Rows rows;
        private int position;

        Cursor(Computation computation, int input) {
            this.input =
                    computation.input(input, computation.demand().readingAll()).rows();
            this.memory = computation.memory();
        }

        /// How many rows can be taken at once, which is none only at the end.
        int available() {
            if (rows == null || position == rows.count()) {
                close();
                rows = input.next();
                position = 0;
            }
            return rows == null ? 0 : rows.count() - position;
        }

        Rows take(int count) {
            position += count;
            return new Rows(requireNonNull(rows).shape(), rows.batch().range(position - count, position, memory));
        }

        @Override
        public void close() {
            if (rows != null) {
                rows.close();
                rows = null;
            }
        }
    }

    @Override
    public @Nullable Shape shape(List<@Nullable Shape> inputs) {
        return Pairs.ofKnown(inputs.getFirst(), inputs.getLast());
    }

    @Override
    public double roughRows(double[] inputs) {
        return inputs[0];
    }

    @Override
    public String describe() {
        return "zip of";
    }
}
