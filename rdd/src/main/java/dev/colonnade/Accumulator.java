package dev.colonnade;

import dev.colonnade.internal.plan.SharedTotal;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A total that functions add to and the driver reads.
///
/// What a task adds counts once, when the task has succeeded, however often it was tried or its block had to be
/// computed again. A second action on a dataset that is not persisted computes it again, and counts again.
///
/// @param <T> what is added
/// @param <R> the total
public abstract sealed class Accumulator<T extends @Nullable Object, R extends @Nullable Object> implements Serializable
        permits LongAccumulator, DoubleAccumulator, CollectionAccumulator, MergingAccumulator {
    private final @Nullable String name;

    Accumulator(@Nullable String name) {
        this.name = name;
    }

    abstract SharedTotal<?> total();

    /// Adds to the total.
    public abstract void add(T value);

    /// The total of the tasks that have finished. Inside a task it is that task's own part.
    public abstract R value();

    /// Whether nothing has been added.
    public abstract boolean isZero();

    /// Starts again from nothing.
    public void reset() {
        total().reset();
    }

    /// The name that it was made with, if any.
    public Optional<String> name() {
        return Optional.ofNullable(name);
    }

    @Override
    public String toString() {
        return name().orElse("accumulator") + ": " + value();
    }
}
