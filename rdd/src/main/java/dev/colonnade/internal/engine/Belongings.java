package dev.colonnade.internal.engine;

import dev.colonnade.internal.memory.Resource;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Resources that are closed when their users are unreachable, or with the context. Safe to share between threads.
final class Belongings implements Resource {
    private final Set<Resource> open = new HashSet<>();

    synchronized void keepWith(Object user, Resource resource) {
        open.add(resource);
        Sweeper.CLEANER.register(user, () -> release(resource));
    }

    private synchronized void release(Resource resource) {
        if (open.remove(resource)) {
            resource.close();
        }
    }

    @Override
    public synchronized void close() {
        List.copyOf(open).forEach(this::release);
    }
}
