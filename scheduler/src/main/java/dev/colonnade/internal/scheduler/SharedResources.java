package dev.colonnade.internal.scheduler;

import dev.colonnade.internal.memory.Resource;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Supplier;

/// What the tasks that run in one place share, such as a GPU. Each is made by the first task that asks for it, and
/// lasts as long as the runner.
public final class SharedResources implements Resource {
    private final Map<Class<?>, Resource> resources = new HashMap<>();

    private final OptionalInt assignedDevice;

    public SharedResources() {
        this(OptionalInt.empty());
    }

    public SharedResources(OptionalInt assignedDevice) {
        this.assignedDevice = assignedDevice;
    }

    /// The GPU that a cluster has given these tasks.
    public OptionalInt assignedDevice() {
        return assignedDevice;
    }

    public synchronized <T extends Resource> T get(Class<T> type, Supplier<T> create) {
        return type.cast(resources.computeIfAbsent(type, _ -> create.get()));
    }

    @Override
    public synchronized void close() {
        resources.values().forEach(Resource::close);
        resources.clear();
    }
}
