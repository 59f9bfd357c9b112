package dev.colonnade.internal.lift;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/// What the engine puts around a user's functions and values.
@EngineCode
final class Wrappers {
    private Wrappers() {}

    static <T, K> Fn<T, Pair<K, T>> keyBy(Fn<T, K> key) {
        return element -> Pair.of(key.apply(element), element);
    }

    static <Z, V> Fn<V, Z> seeded(Z zero, Fn.Two<Z, V, Z> add) {
        return value -> add.apply(zero, value);
    }

    static Fn<Object, Integer> placing(Partitioner partitioner) {
        return key -> partitioner.getPartition(key);
    }

    abstract static class Partitioner implements Serializable {
        abstract int getPartition(Object key);
    }

    static final class Shared<T> {
        private final T value;
        volatile boolean destroyed;

        Shared(T value) {
            this.value = value;
        }

        T value() {
            if (destroyed) {
                throw new IllegalStateException("Destroyed");
            }
            return value;
        }
    }

    static final class Collector {
        private final ThreadLocal<List<Object>> added = ThreadLocal.withInitial(ArrayList::new);

        void add(Object value) {
            added.get().add(value);
        }
    }
}
