package dev.colonnade.internal.plan;

import java.io.Serializable;
import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What is behind an accumulator: a total on the driver, and a part of its own for each attempt at a task.
///
/// @param <A> the mutable state of the total and of each part
public final class SharedTotal<A> implements Serializable {
    private static final AtomicLong NEXT_ID = new AtomicLong();
    private static final Map<Long, WeakReference<SharedTotal<?>>> BY_ID = new ConcurrentHashMap<>();
    private static final Cleaner CLEANER = Cleaner.create();

    private final long id = NEXT_ID.getAndIncrement();
    private final Zero<A> zero;
    private final BiConsumer<A, A> addPart;
    private transient A total;

    public interface Zero<A> extends Supplier<A>, Serializable {}

    public interface AddPart<A> extends BiConsumer<A, A>, Serializable {}

    public SharedTotal(Zero<A> zero, AddPart<A> addPart) {
        this.zero = zero;
        this.addPart = addPart;
        this.total = zero.get();
        long key = id;
        BY_ID.put(key, new WeakReference<>(this));
        CLEANER.register(this, () -> BY_ID.remove(key));
    }

    long id() {
        return id;
    }

    A zero() {
        return zero.get();
    }

    public void update(Consumer<A> change) {
        Task task = Task.current();
        if (task != null) {
            change.accept(Untyped.cast(task.tallies().partOf(this)));
            return;
        }
        synchronized (this) {
            change.accept(total);
        }
    }

    /// Inside a task this sees the task's own part, as in Spark.
    public synchronized <R extends @Nullable Object> R read(Function<A, R> reader) {
        Task task = Task.current();
        return reader.apply(task != null ? Untyped.cast(task.tallies().partOf(this)) : total);
    }

    public synchronized void reset() {
        total = zero.get();
    }

    /// Adds a task's parts to the totals that someone can still read.
    public static void addAll(Map<Long, Object> parts) {
        parts.forEach((id, part) ->
                Optional.ofNullable(BY_ID.get(id)).map(WeakReference::get).ifPresent(total -> total.add(part)));
    }

    private synchronized void add(Object part) {
        addPart.accept(total, Untyped.cast(part));
    }
}
