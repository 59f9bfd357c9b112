package dev.colonnade.bench.peers;

import java.util.List;
import java.util.function.Consumer;

/// A finished result, still in its engine's memory. Reading and closing it are not timed.
interface Answer extends AutoCloseable {
    /// Gives the rows in the order that the engine holds them, each with its keys first. The columns that an outer join
    /// found no match for are left out.
    void forEachRow(Consumer<List<Object>> action);

    @Override
    void close();
}
