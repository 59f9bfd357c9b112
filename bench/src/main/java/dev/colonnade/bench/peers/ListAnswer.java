package dev.colonnade.bench.peers;

import java.util.List;
import java.util.function.Consumer;

/// A result of one column that an action has returned.
record ListAnswer(List<?> values) implements Answer {
    static Answer of(Object value) {
        return new ListAnswer(List.of(value));
    }

    @Override
    public void forEachRow(Consumer<List<Object>> action) {
        values.forEach(value -> action.accept(List.of(value)));
    }

    @Override
    public void close() {}
}
