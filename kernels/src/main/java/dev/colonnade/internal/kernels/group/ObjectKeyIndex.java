package dev.colonnade.internal.kernels.group;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.kernels.partition.KeyHash;
import dev.colonnade.internal.shape.Decoder;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/// For keys that have to be asked whether they are equal.
final class ObjectKeyIndex implements KeyIndex {
    private final Shape shape;
    private final Decoder decoder = new Decoder();
    private Map<@Nullable Object, Integer> numbers = new HashMap<>();

    ObjectKeyIndex(Shape shape) {
        this.shape = shape;
    }

    @Override
    public int size() {
        return numbers.size();
    }

    @Override
    public void reserve(int keys) {
        if (numbers.isEmpty()) {
            numbers = HashMap.newHashMap(keys);
        }
    }

    @Override
    public void add(Batch keys, int[] ids) {
        number(keys, ids, key -> numbers.computeIfAbsent(key, _ -> numbers.size()));
    }

    @Override
    public void find(Batch keys, int[] ids) {
        number(keys, ids, key -> numbers.getOrDefault(key, -1));
    }

    private void number(Batch keys, int[] ids, ToIntFunction<@Nullable Object> number) {
        @Nullable Object[] objects = decoder.decode(new Rows(shape, keys));
        for (int row = 0; row < keys.rows(); row++) {
            KeyHash.refuseArray(objects[row]);
            ids[row] = number.applyAsInt(objects[row]);
        }
    }

    @Override
    public void clear() {
        numbers = new HashMap<>();
    }

    @Override
    public void close() {
        clear();
    }
}
