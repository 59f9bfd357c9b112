package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.kernels.sort.Contenders;
import dev.colonnade.internal.kernels.sort.SortKey;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.PickedRows;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Drops most of the pairs that cannot be among the first `count` of their key, and passes on the rest as they come.
record DropOutranked(List<SortKey> order, int count) implements Operator {
    @Override
    public Elements open(Computation computation) {
        RowReader input = computation.input(0, Demand.COLUMNS).rows();
        RowReader slices = computation.own(
                input.flatMap(pairs -> RowReader.of(pairs.shape(), pairs.batch().slices())));
        return slices.flatMap(computation.own(new Filter(computation.task()))::apply);
    }

    private final class Filter implements Resource {
        private final Task task;
        private final Contenders contenders = new Contenders(order, count);
        private final int[] positions = new int[Batch.MAX_ROWS];
        private @Nullable Shape key;
        private @Nullable GroupNumbers numbers;

        Filter(Task task) {
            this.task = task;
        }

        RowReader apply(Rows pairs) {
            GroupNumbers known = numbersFor(Pairs.key(pairs.shape()));
            int[] groups = known.of(pairs.batch());
            if (known.bytes() + (double) Long.BYTES * count * known.count()
                    > task.memory().workingBytes()) {
                known.clear();
                contenders.clear();
                return RowReader.of(pairs.shape(), pairs.batch().slices());
            }
            int passed = contenders.select(pairs.batch(), groups, known.count(), positions);
            return new PickedRows(pairs, positions, passed, Demand.COLUMNS, task.memory());
        }

        private GroupNumbers numbersFor(Shape next) {
            if (numbers == null || !next.equals(key)) {
                close();
                contenders.clear();
                key = next;
                numbers = new GroupNumbers(next, task.kernels());
            }
            return numbers;
        }

        @Override
        public void close() {
            if (numbers != null) {
                numbers.close();
            }
        }
    }

    @Override
    public @Nullable Shape shape(List<@Nullable Shape> inputs) {
        return inputs.getFirst();
    }

    @Override
    public double roughRows(double[] inputs) {
        return inputs[0];
    }

    @Override
    public String describe() {
        return "drop the rows that " + count + " of their group come before";
    }
}
