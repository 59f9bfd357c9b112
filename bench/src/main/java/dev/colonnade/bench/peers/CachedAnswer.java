package dev.colonnade.bench.peers;

import dev.colonnade.RddLike;
import java.util.List;
import java.util.function.Consumer;

/// A result held as Colonnade's cached columns.
final class CachedAnswer implements Answer {
    private final RddLike<?, ?> result;

    /// Computes all of the result.
    CachedAnswer(RddLike<?, ?> result) {
        this.result = result.cache();
        this.result.count();
    }

    @Override
    public void forEachRow(Consumer<List<Object>> action) {
        result.toLocalIterator().forEachRemaining(element -> action.accept(Elements.toRow(element)));
    }

    @Override
    public void close() {
        result.unpersist();
    }
}
