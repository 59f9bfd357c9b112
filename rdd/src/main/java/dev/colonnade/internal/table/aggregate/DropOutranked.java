package dev.colonnade.internal.table.aggregate;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.Range;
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
import dev.colonnade.internal.shuffle.GroupNumbers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Drops most of the pairs that cannot be among the first `count` of their key, and passes on the rest as they come.
record DropOutranked(List<SortKey> order, int count) implements Operator.LikeItsInput {
    /// Bounds the array that is cleared for keys in a small range, to a few megabytes.
    private static final int MAX_PLACES_PER_ROW = 32;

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

        /// While there is one, a key's number is its distance from the start of this.
        private @Nullable Range window;

        private final int[] distances = new int[Batch.MAX_ROWS];

        Filter(Task task) {
            this.task = task;
        }

        RowReader apply(Rows pairs) {
            if (numbers == null && numberByValue(pairs)) {
                return pick(pairs, distances, (int) requireNonNull(window).size());
            }
            GroupNumbers known = numbersFor(Pairs.key(pairs.shape()));
            int[] groups = known.of(pairs.batch());
            if (known.bytes() + (double) Long.BYTES * count * known.count()
                    > task.memory().workingBytes()) {
                known.clear();
                contenders.clear();
                return RowReader.of(pairs.shape(), pairs.batch().slices());
            }
            return pick(pairs, groups, known.count());
        }

        /// Fills [#distances], if the keys are integers in the window. The first batch sets that, with a
        /// margin.
        private boolean numberByValue(Rows pairs) {
            Range range = Pairs.keyColumns(pairs.shape()) == 1
                            && pairs.batch().column(0) instanceof FixedColumn keys
                            && !keys.mayHaveNulls()
                    ? keys.range().orElse(null)
                    : null;
            if (window == null && range != null && range.size() * count <= MAX_PLACES_PER_ROW * pairs.count()) {
                long margin = (long) range.size() / 16;
                window = new Range(
                        Math.max(range.min(), Long.MIN_VALUE + margin) - margin,
                        Math.min(range.max(), Long.MAX_VALUE - margin) + margin);
                key = Pairs.key(pairs.shape());
            }
            if (window == null
                    || range == null
                    || !window.contains(range)
                    || !Pairs.key(pairs.shape()).equals(key)) {
                return false;
            }
            Column keys = pairs.batch().column(0);
            long first = window.min();
            for (int row = 0; row < pairs.count(); row++) {
                distances[row] = (int) (keys.bits(row) - first);
            }
            return true;
        }

        private RowReader pick(Rows pairs, int[] groups, int groupCount) {
            int passed = contenders.select(pairs.batch(), groups, groupCount, positions);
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
    public String describe() {
        return "drop the rows that " + count + " of their group come before";
    }
}
