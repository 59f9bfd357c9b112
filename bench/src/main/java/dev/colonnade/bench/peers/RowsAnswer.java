package dev.colonnade.bench.peers;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/// Rows on the heap.
record RowsAnswer(List<List<Object>> rows) implements Answer {
    /// A copy that outlives its engine.
    static RowsAnswer copyOf(Answer answer) {
        List<List<Object>> rows = new ArrayList<>();
        answer.forEachRow(rows::add);
        return new RowsAnswer(rows);
    }

    @Override
    public void forEachRow(Consumer<List<Object>> action) {
        rows.forEach(action);
    }

    @Override
    public void close() {}
}
