package dev.colonnade;

import dev.colonnade.internal.lift.EngineCode;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// A read-only value for a job's functions. A lambda that reads it is compiled like one that captures the value itself.
@EngineCode
public final class Broadcast<T extends @Nullable Object> implements Serializable {
    private volatile @Nullable Held<T> held;

    private record Held<T extends @Nullable Object>(T value) implements Serializable {}

    Broadcast(T value) {
        this.held = new Held<>(value);
    }

    /// The value, which must not be changed.
    ///
    /// @throws IllegalStateException after [#destroy]
    public T value() {
        Held<T> current = held;
        if (current == null) {
            throw new IllegalStateException("The broadcast was destroyed");
        }
        return current.value();
    }

    /// Spark's other name for [#value].
    public T getValue() {
        return value();
    }

    /// Has nothing to do in one JVM, where tasks share the one value.
    public void unpersist() {}

    /// The same as [#unpersist()].
    public void unpersist(boolean blocking) {}

    /// Lets go of the value for good.
    public void destroy() {
        held = null;
    }
}
