package dev.colonnade.internal.memory;

import java.util.ArrayList;
import java.util.List;

/// Closes what was put in it, last first, unless ownership is handed on. It keeps a half-built result from leaking:
///
/// ```java
/// try (var scope = new Scope()) {
///     Column first = scope.add(build());
///     Column second = scope.add(buildOrThrow());
///     return scope.handOver(new Batch(rows, List.of(first, second)));
/// }
/// ```
public final class Scope implements Resource {
    private final List<Resource> resources = new ArrayList<>();

    public <T extends Resource> T add(T resource) {
        resources.add(resource);
        return resource;
    }

    /// Forgets the resources, which `owner` now holds.
    public <T> T handOver(T owner) {
        resources.clear();
        return owner;
    }

    /// Closes and forgets one of the resources now.
    public void closeEarly(Resource resource) {
        resources.remove(resource);
        resource.close();
    }

    /// If one throws, as a user's may, the others are still closed.
    @Override
    public void close() {
        try {
            while (!resources.isEmpty()) {
                resources.removeLast().close();
            }
        } catch (RuntimeException | Error e) {
            try (Scope _ = this) {
                throw e;
            }
        }
    }
}
