package dev.colonnade.internal.shuffle;

import dev.colonnade.internal.block.BlockWriter;
import dev.colonnade.internal.block.Chunk;
import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.column.BatchBuilder;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.MergedDictionaries;
import dev.colonnade.internal.column.Recodings;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.kernels.partition.Buckets;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Shapes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/// The rows in some consecutive buckets of some runs. It owns nothing: whoever made it holds the blocks.
public final class Pile {
    /// What an object is taken to weigh, since nobody knows.
    private static final int OBJECT_BYTES = 64;

    private static final double MIN_ROWS_PER_ENTRY = 1.5;

    private final Runs runs;
    private final Shape shape;
    private final int from;
    private final int to;

    /// What all the slices of a pile share.
    ///
    /// @param rowsBefore for each bucket from `first`, the rows in the buckets before it
    /// @param codedKeys the columns that may stay codes even if they are keys
    @SuppressWarnings("ArrayRecordComponent")
    private record Runs(
            List<Chunk> chunks,
            int first,
            long[] rowsBefore,
            long[] textBefore,
            int rowBytes,
            Recodings recodings,
            BitSet codedKeys,
            Ownership ownership) {}

    /// Whose the objects in a pile are.
    public sealed interface Ownership {
        /// The task's own.
        record Private() implements Ownership {}

        /// Another job or attempt may read them again, so readers get copies.
        ///
        /// @param hasKeys whether the rows are plain pairs, whose keys need no copy
        /// @param spoil says that objects which cannot be copied may have been changed
        /// @param finish says that this partition will not read a run again
        record Shared(boolean hasKeys, Runnable spoil, Consumer<Chunk> finish) implements Ownership {}
    }

    private Pile(Runs runs, Shape shape, int from, int to) {
        this.runs = runs;
        this.shape = shape;
        this.from = from;
        this.to = to;
    }

    /// @param all in the order that their rows should have
    /// @param scope takes what the pile needs closed
    public static Pile of(
            List<Chunk> all, int fromBucket, int toBucket, Ownership ownership, Scope scope, MemoryBudget memory) {
        List<Chunk> chunks = Lists.filter(all, chunk -> chunk.rows(fromBucket, toBucket) > 0);
        long[] rows = new long[toBucket - fromBucket + 1];
        long[] text = new long[rows.length];
        for (Chunk chunk : chunks) {
            for (int bucket = 0; bucket < rows.length; bucket++) {
                rows[bucket] += chunk.rows(fromBucket, fromBucket + bucket);
                text[bucket] += chunk.variableBytes(fromBucket, fromBucket + bucket);
            }
        }
        Shape shape = chunks.size() == 1
                ? chunks.getFirst().shape()
                : chunks.stream()
                        .map(Chunk::shape)
                        .distinct()
                        .reduce(Shapes::union)
                        .orElse(Shape.NULL);
        MergedDictionaries recodings = scope.add(new MergedDictionaries());
        BitSet inOneDictionary = shape.columnTypes().contains(DataType.STRING)
                ? mergeDictionaries(chunks, Pairs.keyColumns(shape), rows[rows.length - 1], recodings, memory)
                : new BitSet();
        return new Pile(
                new Runs(chunks, fromBucket, rows, text, rowBytes(shape), recodings, inOneDictionary, ownership),
                shape,
                0,
                rows.length - 1);
    }

    /// Writes rows to a block of the task's own, all in one bucket.
    ///
    /// @param scope takes the block
    public static Pile ofRows(RowReader rows, Scope scope, Task task) {
        Router router = batch -> Codes.of(new int[batch.count()], task.memory());
        try (BlockWriter block = task.blocks().scratch();
                var writer = new ShuffleWriter(new Buckets(1, 1), router, block, task)) {
            rows.forEach(writer::write);
            return of(scope.add(writer.finish()).chunks(), 0, 1, new Ownership.Private(), scope, task.memory());
        }
    }

    /// Each map task has dictionaries of its own. Those of a column are merged if they are small beside the rows,
    /// unless it is a key that some run has plain, and that is therefore read plain.
    ///
    /// @return the columns that are then all in one dictionary
    private static BitSet mergeDictionaries(
            List<Chunk> chunks, int keyColumns, long rows, MergedDictionaries merged, MemoryBudget memory) {
        Map<Integer, List<StringColumn>> byColumn = new TreeMap<>();
        var inOne = new BitSet();
        try (var held = new Scope()) {
            for (Chunk chunk : chunks) {
                chunk.forEachDictionary((entries, column) ->
                        byColumn.computeIfAbsent(column, _ -> new ArrayList<>()).add(held.add(entries.share())));
            }
            byColumn.forEach((column, ofChunks) -> {
                Set<StringColumn> dictionaries = new LinkedHashSet<>(ofChunks);
                boolean isAllCodes = ofChunks.size() == chunks.size();
                if ((isAllCodes || column >= keyColumns)
                        && dictionaries.stream().mapToLong(Column::length).sum() * MIN_ROWS_PER_ENTRY <= rows
                        && dictionaries.stream().mapToLong(Column::bytes).sum() <= memory.workingBytes()) {
                    if (dictionaries.size() > 1) {
                        merged.merge(dictionaries, memory);
                    }
                    inOne.set(column, isAllCodes);
                }
            });
        }
        return inOne;
    }

    private static int rowBytes(Shape shape) {
        return Math.max(Integer.BYTES, (int) Lists.sum(shape.columnTypes(), type -> switch (type) {
            case OBJECT -> OBJECT_BYTES;
            case STRING -> Integer.BYTES;
            default -> type.width();
        }));
    }

    /// The shape that the rows are read in: [Shape#NULL] if there are none at all.
    public Shape shape() {
        return shape;
    }

    /// The same rows, read in a shape that holds them all.
    public Pile as(Shape wider) {
        return new Pile(runs, wider, from, to);
    }

    public Ownership ownership() {
        return runs.ownership();
    }

    public boolean isOneRun() {
        return runs.chunks().size() == 1;
    }

    int buckets() {
        return to - from;
    }

    Pile slice(int fromBucket, int toBucket) {
        return new Pile(runs, shape, from + fromBucket, from + toBucket);
    }

    public long rows() {
        return runs.rowsBefore()[to] - runs.rowsBefore()[from];
    }

    /// About how much memory the rows take. It depends on them alone, not on how they were written or where they are.
    public long bytes() {
        return rows() * runs.rowBytes() + runs.textBefore()[to] - runs.textBefore()[from];
    }

    /// Keys come out plain unless all of them share a dictionary, since a slab has few of a dictionary's entries, and a
    /// hash table that meets a second one takes in them all.
    BatchBuilder newBuilder(int rows, MemoryBudget memory) {
        int keyColumns = Pairs.keyColumns(shape);
        return new BatchBuilder(
                shape.columnTypes(),
                column -> column >= keyColumns || runs.codedKeys().get(column),
                runs.recodings(),
                rows,
                memory);
    }

    /// The same rows, for one reader of them all. In a single bucket it meets each dictionary once, so keys stay codes
    /// if none has more entries than there are rows.
    public Pile keepingCodes() {
        if (buckets() > 1) {
            return this;
        }
        BitSet coded = columnsWithoutLargeDictionaries();
        coded.or(runs.codedKeys());
        return withCodedKeys(coded);
    }

    /// The same rows, with plain keys where a dictionary has more entries than there are rows. That suits a table of
    /// keys which is to meet another dictionary too, and would then have to hash all of the first.
    public Pile withoutLargeDictionaries() {
        BitSet coded = columnsWithoutLargeDictionaries();
        coded.and(runs.codedKeys());
        return withCodedKeys(coded);
    }

    private BitSet columnsWithoutLargeDictionaries() {
        var small = new BitSet();
        small.set(0, shape.columnTypes().size());
        for (Chunk chunk : runs.chunks()) {
            chunk.forEachDictionary(
                    (entries, column) -> small.set(column, small.get(column) && entries.length() <= rows()));
        }
        return small;
    }

    private Pile withCodedKeys(BitSet coded) {
        return new Pile(
                new Runs(
                        runs.chunks,
                        runs.first,
                        runs.rowsBefore,
                        runs.textBefore,
                        runs.rowBytes,
                        runs.recodings,
                        coded,
                        runs.ownership),
                shape,
                from,
                to);
    }

    /// The rows, by bucket and then in map order.
    public PileReader read(Task task) {
        return new PileReader(this, runs.chunks(), runs.first() + from, _ -> {}, task);
    }

    /// Likewise for a task that will not read these rows again, which may let them be freed as it goes.
    public PileReader readForTheLastTime(Task task) {
        return ownership() instanceof Ownership.Shared shared
                ? new PileReader(this, runs.chunks(), runs.first() + from, shared.finish(), task)
                : read(task);
    }

    /// All the rows in one batch.
    public Rows readWhole(Task task) {
        try (PileReader reader = read(task)) {
            return reader.take(Math.toIntExact(rows()));
        }
    }
}
