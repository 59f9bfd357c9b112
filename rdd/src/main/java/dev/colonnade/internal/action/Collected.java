package dev.colonnade.internal.action;

import dev.colonnade.internal.plan.Untyped;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A partition's elements, in the pieces that they were made in. One growing list would copy them again and again.
public final class Collected implements Serializable {
    private final List<List<@Nullable Object>> pieces = new ArrayList<>();
    private long size;

    void add(List<@Nullable Object> piece) {
        pieces.add(piece);
        size += piece.size();
    }

    long size() {
        return size;
    }

    List<List<@Nullable Object>> pieces() {
        return pieces;
    }

    public static long size(List<Collected> partitions) {
        return partitions.stream().mapToLong(partition -> partition.size).sum();
    }

    /// The first elements of some partitions, in a list that is the caller's to change.
    public static <T extends @Nullable Object> List<T> concatenate(List<Collected> partitions, int limit) {
        int size = (int) Math.min(limit, size(partitions));
        List<@Nullable Object> elements = new ArrayList<>(size);
        for (Collected partition : partitions) {
            for (List<@Nullable Object> piece : partition.pieces) {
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
