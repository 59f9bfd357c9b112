package dev.colonnade.internal.operator;

import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Skips some of a partition's elements and gives the next, without computing more than that takes.
public record Slice(long offset, long count) implements Operator, SelfContained {
    @Override
    public Elements open(Computation computation) {
        RowReader input = computation
                .input(0, new Demand(false, true, computation.demand()::of))
                .rows();
        return new RowReader() {
            private long toSkip = offset;
            private long toGive = count;

            @Override
            public @Nullable Rows next() {
                while (toGive > 0) {
                    try (Rows rows = input.next()) {
                        if (rows == null) {
                            return null;
                        }
                        int from = (int) Math.min(toSkip, rows.count());
                        int length = (int) Math.min(toGive, rows.count() - from);
                        toSkip -= from;
                        toGive -= length;
                        if (length > 0) {
                            return new Rows(
                                    rows.shape(), rows.batch().range(from, from + length, computation.memory()));
                        }
                    }
                }
                return null;
            }
        };
    }

    @Override
    public @Nullable Shape shape(List<@Nullable Shape> inputs) {
        return inputs.getFirst();
    }

    @Override
    public double roughRows(double[] inputs) {
        return Math.min(inputs[0], (double) count);
    }

    @Override
    public String describe() {
        return "keep " + count + " rows" + (offset > 0 ? " after the first " + offset : "");
    }
}
