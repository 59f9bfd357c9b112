package dev.colonnade.internal.action;

import dev.colonnade.ColonnadeException;
import dev.colonnade.Pair;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Untyped;
import dev.colonnade.internal.shape.HeapRows;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A partition's elements, in the pieces that they were made in. One growing list would copy them again and again.
public final class Collected implements Serializable {
    private final List<HeapRows> pieces = new ArrayList<>();
    private long size;

    void add(HeapRows piece) {
        pieces.add(piece);
        size += piece.size();
    }

    long size() {
        return size;
    }

    List<HeapRows> pieces() {
        return pieces;
    }

    /// The pairs of some partitions, with the last value of each key. Going backwards, no entry is ever changed, which
    /// would be costly for those that have grown old.
    public static <K extends @Nullable Object, V extends @Nullable Object> Map<K, V> toMap(List<Collected> partitions) {
        Map<K, V> map = HashMap.newHashMap(Math.toIntExact(size(partitions)));
        for (Collected partition : partitions.reversed()) {
            partition.pieces.reversed().forEach(pairs -> addNewKeys(pairs, map));
        }
        return map;
    }

    private static <K extends @Nullable Object, V extends @Nullable Object> void addNewKeys(
            HeapRows pairs, Map<K, V> map) {
        for (int row = pairs.size() - 1; row >= 0; row--) {
            Pair<K, V> pair = Untyped.cast(pairs.get(row));
            if (pair == null) {
                throw new ColonnadeException(Pairs.NULL_PAIR, null);
            }
            if (!map.containsKey(pair.key())) {
                map.put(pair.key(), pair.value());
            }
        }
    }

    static long size(List<Collected> partitions) {
        return partitions.stream().mapToLong(partition -> partition.size).sum();
    }

    /// The first elements of some partitions, in a list that is the caller's to change.
    public static <T extends @Nullable Object> List<T> concatenate(List<Collected> partitions, int limit) {
        int size = (int) Math.min(limit, size(partitions));
        List<@Nullable Object> elements = new ArrayList<>(size);
        for (Collected partition : partitions) {
            for (HeapRows piece : partition.pieces) {
                int room = size - elements.size();
                elements.addAll(piece.size() <= room ? piece : piece.subList(0, room));
            }
        }
        return Untyped.cast(elements);
    }

    public static <T extends @Nullable Object> List<T> concatenate(List<Collected> partitions) {
        return concatenate(partitions, Integer.MAX_VALUE);
    }
}
