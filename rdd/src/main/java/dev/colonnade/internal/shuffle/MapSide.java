package dev.colonnade.internal.shuffle;

import dev.colonnade.Pair;
import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.expr.Op;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.Projector;
import dev.colonnade.internal.pipeline.Pending;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.pipeline.Sink;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.Combination;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Combines pairs before a shuffle, for as long as that pays, and passes on the rest as they come.
final class MapSide {
    /// A hash table is emptied at this size, before it outgrows the cache by much.
    private static final int MAX_HASHED_GROUPS = 1 << 18;

    /// Combining stops for good if a full table has taken in fewer rows than this for each group.
    private static final double MIN_ROWS_PER_GROUP = 1.5;

    /// A task cannot know its length, but a long first batch suggests that many more will follow.
    private static final int EXPECTED_BATCHES = 16;

    private final Combination combination;
    private final Consumer<Rows> output;
    private final Runnable whenFull;
    private final Task task;

    private final boolean isOptional;

    private boolean combines = true;

    /// @param whenFull runs before the groups of a table that could not hold them all are given to `output`
    MapSide(Combination combination, Consumer<Rows> output, Runnable whenFull, Task task) {
        this.whenFull = whenFull;
        this.combination = combination;
        this.output = output;
        this.task = task;
        this.isOptional = combination.isOptional();
    }

    void combine(StepReader pairs) {
        pairs.drainInto(Route::new);
    }

    /// The way that the batches of one program take.
    private final class Route implements Sink {
        private final Grouping grouping;
        private final Program program;
        private final boolean makesObjects;

        /// Whether the grouping gets just the kept pairs, since it would hash the strings of all the input's rows.
        private final boolean filtersFirst;

        private @Nullable Projector uncombined;
        private long rowsInTable;

        Route(Pending first) {
            program = Pairs.inColumns(first.program()).orElse(first.program());
            makesObjects =
                    Lists.any(program.result().exprs(), expr -> expr.type().isHeap() && expr.op() != Op.COLUMN);
            filtersFirst = !program.keep().isTrue() && hasPlainStringKey(first.input());
            Shape pairs = program.result().shape();
            grouping = filtersFirst
                    ? Grouping.of(Program.identity(pairs), pairs.columnTypes().size(), combination, task)
                    : Grouping.of(first.program(), first.input().width(), combination, task);
            grouping.expect((long) EXPECTED_BATCHES * Math.min(first.input().rows(), Batch.MAX_ROWS));
        }

        private boolean hasPlainStringKey(Batch input) {
            return program.result() instanceof Value.Struct pair
                    && pair.javaClass() == Pair.class
                    && Pairs.key(pair).leaves().stream()
                            .map(Value.Leaf::expr)
                            .anyMatch(
                                    key -> key.op() == Op.COLUMN && input.column(key.index()) instanceof StringColumn);
        }

        /// The groups of a cache's whole chunk may not fit in memory. But only whole chunks stay resident on a device.
        @Override
        public void add(Batch input) {
            if (task.kernels().placement().hasDevice() && !makesObjects) {
                addAtOnce(input);
            } else {
                input.forEachSlice(this::addAtOnce);
            }
        }

        private void addAtOnce(Batch input) {
            if (!combines) {
                forEachPairs(input, output);
            } else if (filtersFirst) {
                forEachPairs(input, this::groupOrPassOn);
            } else {
                group(input);
            }
        }

        private void groupOrPassOn(Rows pairs) {
            if (combines) {
                group(pairs.batch());
            } else {
                output.accept(pairs);
            }
        }

        private void group(Batch input) {
            grouping.add(input);
            rowsInTable += input.rows();
            if (grouping.isShortOfMemory()
                    || rowsInTable >= combination.maxRows()
                    || (isOptional && grouping.hashedGroups() >= MAX_HASHED_GROUPS)) {
                whenFull.run();
                double rows = isOptional ? rowsInTable * keptShare(input) : Double.POSITIVE_INFINITY;
                combines = rows >= MIN_ROWS_PER_GROUP * flush();
            }
        }

        /// A loop that filters and folds at once does not count the rows that it keeps, so one batch stands for all.
        private double keptShare(Batch input) {
            if (filtersFirst || program.keep().isTrue()) {
                return 1;
            }
            var kept = new AtomicLong();
            forEachPairs(input, pairs -> kept.addAndGet(pairs.count()));
            return (double) kept.get() / input.rows();
        }

        private void forEachPairs(Batch input, Consumer<Rows> action) {
            if (uncombined == null) {
                uncombined = new Projector(program, task.kernels());
            }
            try (RowReader pairs = RowReader.of(program.result().shape(), uncombined.results(input))) {
                pairs.forEach(action);
            }
        }

        @Override
        public void finish() {
            flush();
        }

        /// Returns how many groups there were.
        private long flush() {
            var count = new AtomicLong();
            try (RowReader groups = grouping.drain()) {
                groups.forEach(output.andThen(rows -> count.addAndGet(rows.count())));
            }
            rowsInTable = 0;
            return count.get();
        }

        @Override
        public void close() {
            grouping.close();
            if (uncombined != null) {
                uncombined.close();
            }
        }
    }
}
