package dev.colonnade.internal.kernels;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import java.util.List;
import java.util.stream.IntStream;

/// Tells whoever weighs a GPU against the CPU what a matrix product reads and costs.
final class DenseColumns {
    private static final double MULTIPLY_ADD_NANOS = 0.1;

    private DenseColumns() {}

    static List<Expr> exprs(int columns) {
        return IntStream.range(0, columns)
                .mapToObj(index -> Exprs.column(index, DataType.DOUBLE))
                .toList();
    }

    static double nanos(int multiplyAdds) {
        return multiplyAdds * MULTIPLY_ADD_NANOS;
    }

    /// A view that is not taken for cached, since a product's columns cross to the device every time.
    static Batch uncached(Batch batch) {
        return batch.map(batch.rows(), column -> column.slice(0, batch.rows()));
    }
}
