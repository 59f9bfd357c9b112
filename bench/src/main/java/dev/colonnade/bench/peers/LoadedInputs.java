package dev.colonnade.bench.peers;

import dev.colonnade.bench.data.Dataset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/// The inputs that an engine has ready, so that neighbouring questions load theirs once.
///
/// @param <T> an input in the engine's own form
final class LoadedInputs<T> {
    private final Function<Input, T> open;
    private final Consumer<T> fill;
    private final Consumer<T> free;
    private final Map<Input, T> cached = new HashMap<>();

    /// @param open plans to read an input's file
    /// @param fill reads it into the engine's cache
    LoadedInputs(Function<Input, T> open, Consumer<T> fill, Consumer<T> free) {
        this.open = open;
        this.fill = fill;
        this.free = free;
    }

    /// Fills the cache now. What it returns opens the inputs that are not cached, anew for each run.
    Supplier<Map<Dataset<?>, T>> prepare(List<Input> inputs) {
        inputs.stream()
                .filter(input -> input.source().isCached)
                .forEach(input -> cached.computeIfAbsent(input, this::load));
        return () -> inputs.stream().collect(Collectors.toMap(Input::dataset, this::get));
    }

    private T load(Input input) {
        T rows = open.apply(input);
        fill.accept(rows);
        return rows;
    }

    private T get(Input input) {
        T rows = cached.get(input);
        return rows == null ? open.apply(input) : rows;
    }

    void keepOnly(List<Input> inputs) {
        cached.forEach((input, rows) -> {
            if (!inputs.contains(input)) {
                free.accept(rows);
            }
        });
        cached.keySet().retainAll(inputs);
    }
}
