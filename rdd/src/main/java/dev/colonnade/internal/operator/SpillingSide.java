package dev.colonnade.internal.operator;

import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Decoder;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shuffle.Pile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Groups in a slab where some key has too many values for the heap. Other keys that share its hash stay there.
final class SpillingSide implements Groups.Side {
    private final List<List<@Nullable Object>> onHeap = new ArrayList<>();
    private final Map<Integer, SpilledGroup> onDisk = new HashMap<>();
    private final Decoder decoder = new Decoder();
    private final Task task;

    private SpillingSide(Task task) {
        this.task = task;
    }

    static SpillingSide read(Pile pile, SlabKeys keys, Task task) {
        try (var guard = new Scope();
                RowReader reader = pile.read(task)) {
            SpillingSide side = guard.add(new SpillingSide(task));
            reader.forEach(pairs -> side.add(pairs, keys));
            List.copyOf(side.onDisk.keySet()).forEach(side::spill);
            return guard.handOver(side);
        }
    }

    private void add(Rows pairs, SlabKeys keys) {
        try (Rows keyColumns = Pairs.keys(pairs);
                Rows valueColumns = Pairs.values(pairs)) {
            int[] numbers = keys.number(keyColumns.batch());
            @Nullable Object[] values = decoder.decode(valueColumns);
            for (int row = 0; row < values.length; row++) {
                unspilled(numbers[row]).add(values[row]);
            }
            for (int row = 0; row < values.length; row++) {
                if (2 * unspilled(numbers[row]).size() >= values.length) {
                    spill(numbers[row]);
                }
            }
        }
    }

    private List<@Nullable Object> unspilled(int key) {
        while (onHeap.size() <= key) {
            onHeap.add(new ArrayList<>(1));
        }
        return onHeap.get(key);
    }

    private void spill(int key) {
        onDisk.computeIfAbsent(key, _ -> new SpilledGroup(task.blocks().disk())).append(unspilled(key), task.memory());
        unspilled(key).clear();
    }

    @Override
    public Collection<@Nullable Object> valuesOf(int key) {
        SpilledGroup spilled = onDisk.get(key);
        return spilled != null ? spilled : unspilled(key);
    }

    @Override
    public void close() {
        onDisk.values().forEach(SpilledGroup::delete);
    }
}
