package dev.colonnade.internal.collect;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A cache of what is known about code, bounded so that a service that keeps meeting more can unload old classes.
public final class RecentlyUsed<K, V> {
    private static final int USUAL_CAPACITY = 2048;

    private final int capacity;
    private final SequencedMap<K, V> entries = new LinkedHashMap<>(16, 0.75f, true);

    public RecentlyUsed() {
        this(USUAL_CAPACITY);
    }

    public RecentlyUsed(int capacity) {
        this.capacity = capacity;
    }

    /// Like [#get], for a value that takes a while. Other keys do not wait for it, and it may be made twice.
    public V getOrMake(K key, Supplier<V> create) {
        V known = find(key);
        if (known != null) {
            return known;
        }
        V made = create.get();
        return get(key, () -> made);
    }

    public synchronized @Nullable V find(K key) {
        return entries.get(key);
    }

    public synchronized V get(K key, Supplier<V> create) {
        V value = entries.computeIfAbsent(key, _ -> create.get());
        if (entries.size() > capacity) {
            entries.pollFirstEntry();
        }
        return value;
    }
}
