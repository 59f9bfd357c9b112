package dev.colonnade.bench.peers;

import dev.colonnade.bench.data.DataFolder;
import java.util.Locale;

/// An engine that Colonnade races.
enum Peer {
    DUCKDB,
    SPARK;

    /// As it is written on the command line.
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    Engine start(DataFolder data, int threads) {
        return switch (this) {
            case DUCKDB -> new DuckDbEngine(data, threads);
            case SPARK -> new SparkEngine(data, threads);
        };
    }
}
