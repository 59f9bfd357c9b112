package dev.colonnade.internal.table;

import dev.colonnade.internal.block.Storage;
import dev.colonnade.internal.engine.Engine;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Whether a relation is persisted, and the plan whose blocks hold its rows once a query has needed them.
public final class TableCache {
    private volatile @Nullable Storage storage;
    private Relation.@Nullable Versioned<Columns> planned;

    /// Returns the level that is in force, which an earlier call may have set.
    public synchronized Storage persist(Storage wanted) {
        storage = storage == null ? wanted : storage;
        return storage;
    }

    public synchronized void unpersist(Engine engine) {
        storage = null;
        forget(engine);
    }

    private void forget(Engine engine) {
        if (planned != null) {
            engine.unpersist(planned.value().rows().plan());
            planned = null;
        }
    }

    boolean isPersisted() {
        return storage != null;
    }

    /// @param plan gives a plan for all the rows, in a node of its own
    /// @param keeps false if that is only for show, and must not be run later
    synchronized Columns plan(int version, Engine engine, boolean keeps, Supplier<Columns> plan) {
        if (planned != null && planned.version() == version) {
            return planned.value();
        }
        Columns rows = plan.get();
        Storage level = storage;
        if (level != null) {
            engine.persist(rows.rows().plan(), level);
        }
        if (level != null && keeps) {
            forget(engine);
            planned = new Relation.Versioned<>(version, rows);
        }
        return rows;
    }
}
