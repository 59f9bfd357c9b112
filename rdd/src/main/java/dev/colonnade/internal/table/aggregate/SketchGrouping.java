package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.ColumnBuilder;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.Projector;
import dev.colonnade.internal.kernels.loop.Reduction;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shuffle.Codes;
import dev.colonnade.internal.shuffle.GroupNumbers;
import dev.colonnade.internal.shuffle.Grouping;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Combines states of which some are sketches.
///
/// Each group gets a number, under which its sketches are kept. That number goes through an ordinary grouping with the
/// other states, as one more of them, and is traded for the sketches on the way out.
final class SketchGrouping implements Grouping {
    private static final int ROWS_PER_WEIGHED_GROUP = 4;
    private static final Extreme GROUP_NUMBER =
            new Extreme(new Argument(0, new Field("group", ColumnType.Simple.INTEGER, false), false), Reduction.MAX);

    private final Merge merge;
    private final Shape shape;
    private final MemoryBudget memory;
    private final Scope scope = new Scope();
    private final Projector pairs;
    private final GroupNumbers numbers;
    private final Grouping others;

    /// The column of the first sketch, and that of the group's number in the other grouping.
    private final int firstSketch;

    /// For each sketched state, the sketch of each group.
    private final List<List<Sketch>> sketches = new ArrayList<>();

    private long bytesPerGroup;
    private long rowsUntilWeighing;

    SketchGrouping(Program program, Merge merge, Task task) {
        Shape key = Pairs.key(program.result()).shape();
        var numbered = Merge.of(
                Stream.concat(merge.numbers().stream(), Stream.of(GROUP_NUMBER)).toList(), merge.ofRows());
        this.merge = merge;
        this.shape = Pairs.of(key, merge.shape());
        this.memory = task.memory();
        this.firstSketch = shape.columnTypes().size() - merge.sketches().size();
        this.pairs = scope.add(new Projector(program, task.kernels()));
        this.numbers = scope.add(new GroupNumbers(key, task.kernels()));
        this.others =
                scope.add(numbered.grouping(Program.identity(Pairs.of(key, numbered.shape())), firstSketch + 1, task));
        merge.sketches().forEach(_ -> sketches.add(new ArrayList<>()));
    }

    @Override
    public void expect(long rows) {
        others.expect(rows);
    }

    @Override
    public void add(Batch input) {
        pairs.projectInto(input, this::addPairs);
    }

    private void addPairs(Batch batch) {
        int[] groups = numbers.of(batch);
        try (Batch numbered = Batch.generate(
                batch.rows(),
                firstSketch + 1,
                column -> column < firstSketch
                        ? batch.column(column).share()
                        : Codes.of(batch.rows(), row -> groups[row], memory))) {
            others.add(numbered);
        }
        for (int state = 0; state < sketches.size(); state++) {
            update(state, batch.column(firstSketch + state), groups);
        }
        rowsUntilWeighing -= batch.rows();
    }

    private void update(int state, Column values, int[] groups) {
        List<Sketch> byGroup = sketchesOf(state);
        boolean ofRows = merge.ofRows();
        for (int row = 0; row < values.length(); row++) {
            if (values.isNull(row)) {
                continue;
            }
            if (ofRows) {
                byGroup.get(groups[row]).add(values, row);
            } else {
                byGroup.get(groups[row]).merge(values, row);
            }
        }
    }

    private List<Sketch> sketchesOf(int state) {
        List<Sketch> byGroup = sketches.get(state);
        while (byGroup.size() < numbers.count()) {
            byGroup.add(merge.sketches().get(state).newSketch());
        }
        return byGroup;
    }

    @Override
    public int hashedGroups() {
        return others.hashedGroups();
    }

    /// Weighing visits every group, so it waits until enough rows have come to pay for that.
    @Override
    public boolean isShortOfMemory() {
        int groups = numbers.count();
        if (groups < 2) {
            return false;
        }
        if (rowsUntilWeighing <= 0) {
            bytesPerGroup = sketches.stream()
                            .flatMap(List::stream)
                            .mapToLong(Sketch::bytes)
                            .sum()
                    / groups;
            rowsUntilWeighing = (long) ROWS_PER_WEIGHED_GROUP * groups;
        }
        return bytesPerGroup * groups + numbers.bytes() > memory.workingBytes() || others.isShortOfMemory();
    }

    @Override
    public RowReader drain() {
        return withSketches(others::drain);
    }

    @Override
    public RowReader drainInOrder() {
        return withSketches(others::drainInOrder);
    }

    private RowReader withSketches(Supplier<RowReader> drain) {
        // A single group is there even without rows, but then has no number.
        RowReader groups = sketches.getFirst().isEmpty() ? RowReader.EMPTY : drain.get();
        return new RowReader() {
            @Override
            public @Nullable Rows next() {
                try (Rows rows = groups.next()) {
                    return rows == null ? null : new Rows(shape, withSketches(rows.batch()));
                }
            }

            @Override
            public void close() {
                groups.close();
                sketches.forEach(List::clear);
                numbers.clear();
                rowsUntilWeighing = 0;
            }
        };
    }

    private Batch withSketches(Batch numbered) {
        return Batch.generate(
                numbered.rows(),
                firstSketch + sketches.size(),
                column -> column < firstSketch
                        ? numbered.column(column).share()
                        : pack(column - firstSketch, numbered.column(firstSketch)));
    }

    private Column pack(int state, Column groups) {
        DataType type = shape.columnTypes().get(firstSketch + state);
        try (var packed = ColumnBuilder.of(type, groups.length(), memory)) {
            for (int row = 0; row < groups.length(); row++) {
                sketches.get(state).get((int) groups.bits(row)).appendTo(packed);
            }
            return packed.build();
        }
    }

    @Override
    public void close() {
        scope.close();
    }
}
