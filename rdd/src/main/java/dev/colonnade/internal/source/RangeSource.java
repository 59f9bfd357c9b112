package dev.colonnade.internal.source;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.SequenceColumn;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.plan.Source;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The longs from `start` up to `end`, which is no less.
public record RangeSource(long start, long end, int partitions) implements Source, SelfContained {
    private static final Shape SHAPE = new Shape.Scalar(DataType.LONG, Long.class, false);

    @Override
    public Shape shape(List<@Nullable Shape> inputs) {
        return SHAPE;
    }

    /// The length of a range, and so this product, can be more than a long holds.
    private long boundary(int partition) {
        BigInteger length = BigInteger.valueOf(end).subtract(BigInteger.valueOf(start));
        return start
                + length.multiply(BigInteger.valueOf(partition))
                        .divide(BigInteger.valueOf(partitions))
                        .longValue();
    }

    @Override
    public RowReader open(Computation computation) {
        long last = boundary(computation.partition() + 1);
        return new RowReader() {
            private long next = boundary(computation.partition());

            @Override
            public @Nullable Rows next() {
                long left = last - next;
                int rows = Long.compareUnsigned(left, Batch.MAX_ROWS) < 0 ? (int) left : Batch.MAX_ROWS;
                next += rows;
                return rows == 0
                        ? null
                        : new Rows(SHAPE, new Batch(rows, List.of(new SequenceColumn(next - rows, rows))));
            }
        };
    }

    @Override
    public double roughRows(double[] inputs) {
        return (double) end - start;
    }

    @Override
    public String describe() {
        return "read range " + start + " to " + end;
    }
}
