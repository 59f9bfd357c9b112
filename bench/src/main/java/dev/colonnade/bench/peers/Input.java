package dev.colonnade.bench.peers;

import dev.colonnade.bench.data.DataFolder;
import dev.colonnade.bench.data.Dataset;
import dev.colonnade.bench.data.Format;
import java.nio.file.Path;

/// A dataset, and where a question reads it from.
record Input(Dataset<?> dataset, Source source) {
    enum Source {
        /// Loaded from Parquet into the engine's own memory before anything is timed.
        CACHE(Format.PARQUET, true),
        CACHED_TEXT(Format.TEXT, true),
        PARQUET(Format.PARQUET, false),
        CSV(Format.CSV, false),
        TEXT(Format.TEXT, false);

        final Format format;
        final boolean isCached;

        Source(Format format, boolean isCached) {
            this.format = format;
            this.isCached = isCached;
        }
    }

    Path file(DataFolder data) {
        return data.file(dataset, source.format);
    }
}
