package dev.colonnade.internal.arrow;

import dev.colonnade.internal.memory.Counted;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.memory.Scope;

/// Keeps memory alive that columns lie in but did not allocate. The last holder to close it lets the memory go.
public final class Lease extends Counted {
    private final Scope held = new Scope();

    /// Takes over something that holds memory. Only the first holder calls this, before sharing the lease.
    public <T extends Resource> T hold(T resource) {
        return held.add(resource);
    }

    public Lease share() {
        addHolder();
        return this;
    }

    @Override
    protected void free() {
        held.close();
    }
}
