package dev.colonnade.bench.peers;

import static java.util.Objects.requireNonNull;

import dev.colonnade.Rdd;
import dev.colonnade.Table;
import dev.colonnade.bench.data.Dataset;
import dev.colonnade.bench.data.Line;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/// What a job in Colonnade starts from.
///
/// @param tables opens a dataset's file without a record class
record ColonnadeInputs(Supplier<Map<Dataset<?>, Rdd<?>>> rdds, Function<Dataset<?>, Table> tables) {
    @SuppressWarnings("unchecked") // Each dataset maps to rows of its own type.
    <T extends Record> Rdd<T> rows(Dataset<T> dataset) {
        return (Rdd<T>) requireNonNull(rdds.get().get(dataset), dataset::name);
    }

    @SuppressWarnings("unchecked") // Text is read as strings.
    Rdd<String> lines(Dataset<Line> dataset) {
        return (Rdd<String>) requireNonNull(rdds.get().get(dataset), dataset::name);
    }
}
