package dev.colonnade.internal.operator;

import dev.colonnade.internal.block.Block;
import dev.colonnade.internal.block.BlockWriter;
import dev.colonnade.internal.block.Chunk;
import dev.colonnade.internal.cache.CacheReader;
import dev.colonnade.internal.cache.CacheWriter;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.io.output.Part;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.PickedRows;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Pairs each element of the first input with each of the second, for every two of their partitions.
public record Cartesian(int rightPartitions) implements Operator {
    @Override
    public Elements open(Computation computation) {
        int partition = computation.partition();
        Block right = computation.own(setAside(computation, partition % rightPartitions));
        RowReader left = computation
                .input(0, partition / rightPartitions, computation.demand().readingAll())
                .rows();
        return left.flatMap(rows -> new Product(rows, right, computation));
    }

    @Override
    public List<Part> parts(int partition, int inputs) {
        return List.of(new Part(0, partition / rightPartitions), new Part(1, partition % rightPartitions));
    }

    /// The inner partition is read again and again, so it is computed once, into a block that can spill.
    private static Block setAside(Computation computation, int partition) {
        try (BlockWriter block = computation.task().blocks().scratch();
                StepReader elements = computation.input(1, partition, Demand.COLUMNS)) {
            return CacheWriter.write(elements.rows(), block, computation.memory());
        }
    }

    /// The pairs for one batch on the left.
    private static final class Product implements RowReader {
        private final Rows left;
        private final Block right;
        private final Computation computation;

        /// How many rows on the left go through the right together: one, unless all of the right is in one batch.
        private final int stride;

        private final RowReader pairs = RowReader.concat(this::nextRows);
        private int next;

        Product(Rows left, Block right, Computation computation) {
            this.left = new Rows(left.shape(), left.batch().share());
            this.right = right;
            this.computation = computation;
            Chunk only = right.chunks().size() == 1 ? right.chunks().getFirst() : null;
            this.stride = only != null && only.segments() == 1 ? Batch.MAX_ROWS / only.rows(0, 1) : 1;
            this.next = right.chunks().isEmpty() ? left.count() : 0;
        }

        private @Nullable RowReader nextRows() {
            int first = next;
            next = Math.min(left.count(), first + stride);
            int count = next - first;
            RowReader inner = new CacheReader(right, Batch.MAX_ROWS);
            return count == 0 ? null : inner.flatMap(rows -> cross(first, count, rows));
        }

        private RowReader cross(int first, int count, Rows inner) {
            int[] lefts = new int[count * inner.count()];
            int[] rights = new int[lefts.length];
            for (int outer = 0, pair = 0; outer < count; outer++) {
                for (int row = 0; row < inner.count(); row++, pair++) {
                    lefts[pair] = first + outer;
                    rights[pair] = row;
                }
            }
            return new PickedRows(
                    Pairs.of(left.shape(), inner.shape()),
                    List.of(new PickedRows.Part(left.batch(), lefts), new PickedRows.Part(inner.batch(), rights)),
                    lefts.length,
                    computation.demand(),
                    computation.memory());
        }

        @Override
        public @Nullable Rows next() {
            return pairs.next();
        }

        @Override
        public void close() {
            pairs.close();
            left.close();
        }
    }

    @Override
    public @Nullable Shape shape(List<@Nullable Shape> inputs) {
        return Pairs.ofKnown(inputs.getFirst(), inputs.getLast());
    }

    @Override
    public double roughRows(double[] inputs) {
        return inputs[0] * inputs[1];
    }

    @Override
    public String describe() {
        return "cartesian product of";
    }
}
