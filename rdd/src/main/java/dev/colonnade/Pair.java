package dev.colonnade;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// A key and a value, either of which may be null. It stands where Spark has `Tuple2`.
public record Pair<K extends @Nullable Object, V extends @Nullable Object>(K key, V value) implements Serializable {
    /// The pair of `key` and `value`.
    public static <K extends @Nullable Object, V extends @Nullable Object> Pair<K, V> of(K key, V value) {
        return new Pair<>(key, value);
    }

    /// The value as the key, and the key as the value.
    public Pair<V, K> swap() {
        return new Pair<>(value, key);
    }

    /// As Spark prints a `Tuple2`, such as `(a,1)`.
    @Override
    public String toString() {
        return "(" + key + "," + value + ")";
    }
}
