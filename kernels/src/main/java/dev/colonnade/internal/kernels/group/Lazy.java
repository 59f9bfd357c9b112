package dev.colonnade.internal.kernels.group;

import dev.colonnade.internal.memory.Resource;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A resource that is made when it is first needed, if ever. For one thread.
public final class Lazy<T extends Resource> implements Resource {
    private final Supplier<T> maker;
    private @Nullable T made;

    public Lazy(Supplier<T> maker) {
        this.maker = maker;
    }

    public T get() {
        if (made == null) {
            made = maker.get();
        }
        return made;
    }

    @Override
    public void close() {
        if (made != null) {
            made.close();
        }
    }
}
