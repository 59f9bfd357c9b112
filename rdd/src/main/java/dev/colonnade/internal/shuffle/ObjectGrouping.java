package dev.colonnade.internal.shuffle;

import dev.colonnade.Pair;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.group.Aggregator;
import dev.colonnade.internal.kernels.partition.Buckets;
import dev.colonnade.internal.kernels.partition.KeyHash;
import dev.colonnade.internal.memory.HeapPressure;
import dev.colonnade.internal.memory.HeapScale;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.pipeline.EncodingReader;
import dev.colonnade.internal.pipeline.ObjectProjector;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Combination;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Task;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Groups on the heap, with the keys' own `equals` and the user's own functions.
final class ObjectGrouping implements Grouping {
    /// Until it has taken in this much, the grouping cannot be what is filling the heap.
    private static final long MIN_BYTES_TO_BLAME = Runtime.getRuntime().maxMemory() / 128;

    private static final int FETCHED_AT_ONCE = 256;

    private final ObjectProjector pairs;
    private final Combination.Lambdas combination;
    private final MemoryBudget memory;
    private final boolean hasColumnarKeys;
    private Map<@Nullable Object, Group> groups = new LinkedHashMap<>();
    private final HeapScale takenIn = new HeapScale();
    private boolean mayHaveChangedInput;

    private static final class Group {
        final @Nullable Object key;

        @Nullable
        Object total;

        Group(@Nullable Object key, @Nullable Object total) {
            this.key = key;
            this.total = total;
        }
    }

    ObjectGrouping(Program program, Combination.Lambdas combination, Task task) {
        this.pairs = new ObjectProjector(program, task.kernels());
        this.combination = combination;
        this.memory = task.memory();
        this.hasColumnarKeys = Pairs.inColumns(program)
                .filter(plain -> Aggregator.canGroup(Pairs.key(plain.result()).shape()))
                .isPresent();
    }

    @Override
    public void expect(long rows) {}

    @Override
    public void add(Batch input) {
        pairs.forEachBatch(input, elements -> {
            for (int from = 0; from < elements.length; from += FETCHED_AT_ONCE) {
                merge(elements, from, Math.min(elements.length, from + FETCHED_AT_ONCE));
            }
        });
    }

    /// Keys lie all over the heap. The first loop is so short that it waits for many of them at once.
    private void merge(@Nullable Object[] elements, int from, int to) {
        for (int index = from; index < to; index++) {
            if (elements[index] instanceof Pair<?, ?> pair) {
                KeyHash.refuseArray(pair.key());
            }
        }
        for (int index = from; index < to; index++) {
            merge(Pairs.cast(elements[index]));
        }
    }

    @SuppressWarnings("ReferenceEquality") // The question is whether it is the very object.
    private void merge(Pair<?, ?> pair) {
        takenIn.add(pair);
        Group group = groups.get(pair.key());
        if (group == null) {
            groups.put(pair.key(), new Group(pair.key(), combination.first(pair.value())));
            return;
        }
        Object before = group.total;
        group.total = combination.next(before, pair.value());
        mayHaveChangedInput |= (group.total == before || group.total == pair.value())
                && group.total != null
                && !Duplicates.canCopy(group.total);
    }

    @Override
    public int hashedGroups() {
        return groups.size();
    }

    @Override
    public boolean isShortOfMemory() {
        return takenIn.bytes() >= MIN_BYTES_TO_BLAME && HeapPressure.isHigh();
    }

    @Override
    public boolean mayHaveChangedInput() {
        return mayHaveChangedInput;
    }

    @Override
    public RowReader drain() {
        return encode(groups.values().stream());
    }

    @Override
    public RowReader drainInOrder() {
        record Placed(int spread, Group group) {}
        return encode(groups.values().stream()
                .map(group -> new Placed(Buckets.spread(KeyHash.of(group.key)), group))
                .sorted(Comparator.comparingInt(Placed::spread).thenComparing(placed -> tieBreak(placed.group())))
                .map(Placed::group));
    }

    /// Keys that columns can group may have arrived in a hash table's order. Any others came in the order of the rows.
    private String tieBreak(Group group) {
        return hasColumnarKeys ? String.valueOf(group.key) : "";
    }

    private RowReader encode(Stream<Group> drained) {
        groups = new LinkedHashMap<>();
        takenIn.reset();
        return new EncodingReader(
                drained.map(group -> new Pair<@Nullable Object, @Nullable Object>(group.key, group.total))
                        .iterator(),
                memory);
    }

    @Override
    public void close() {
        pairs.close();
    }
}
