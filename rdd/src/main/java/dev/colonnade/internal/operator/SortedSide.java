package dev.colonnade.internal.operator;

import dev.colonnade.internal.kernels.partition.BucketOrder;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Decoder;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shuffle.Pile;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Groups whose values are sorted by key while they are still in columns. Those of a long group then stay in arrays of
/// its own, so the collector has no objects to trace or to move.
final class SortedSide implements Groups.Side {
    private static final int LONG_GROUP = 2048;

    private final List<List<@Nullable Object>> groups = new ArrayList<>();
    private final Decoder decoder = new Decoder();

    private SortedSide() {}

    static SortedSide read(Pile pile, SlabKeys keys, Task task) {
        var side = new SortedSide();
        if (pile.rows() > 0) {
            try (Rows pairs = pile.readWhole(task);
                    Rows values = Pairs.values(pairs)) {
                side.divide(values, sortByKey(pairs, keys), task.memory());
            }
        }
        return side;
    }

    private static BucketOrder sortByKey(Rows pairs, SlabKeys keys) {
        IntBuffer numbers = IntBuffer.allocate(pairs.count());
        try (Rows columns = Pairs.keys(pairs)) {
            columns.batch().forEachSlice(slice -> numbers.put(keys.number(slice), 0, slice.rows()));
        }
        return BucketOrder.of(numbers.array(), keys.count());
    }

    /// Neighbouring short groups are made together.
    private void divide(Rows values, BucketOrder order, MemoryBudget memory) {
        int[] starts = order.offsets();
        for (int from = 0, to; from < starts.length - 1; from = to) {
            to = from + 1;
            while (to < starts.length - 1 && !isLong(starts, from) && !isLong(starts, to)) {
                to++;
            }
            try (var sorted = new Rows(values.shape(), order.gather(values.batch(), from, to, memory))) {
                if (isLong(starts, from)) {
                    groups.add(new LongGroup(decoder.defer(sorted)));
                } else {
                    addShort(decoder.decode(sorted), starts, from, to);
                }
            }
        }
    }

    private static boolean isLong(int[] starts, int key) {
        return starts[key + 1] - starts[key] >= LONG_GROUP;
    }

    private void addShort(@Nullable Object[] values, int[] starts, int from, int to) {
        for (int key = from; key < to; key++) {
            List<@Nullable Object> group = new ArrayList<>(starts[key + 1] - starts[key]);
            for (int row = starts[key]; row < starts[key + 1]; row++) {
                group.add(values[row - starts[from]]);
            }
            groups.add(group);
        }
    }

    @Override
    public Collection<@Nullable Object> valuesOf(int key) {
        return key < groups.size() ? groups.get(key) : new ArrayList<>();
    }

    @Override
    public void close() {}
}
