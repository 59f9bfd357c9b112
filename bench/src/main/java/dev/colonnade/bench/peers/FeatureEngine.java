package dev.colonnade.bench.peers;

/// An engine with the table of one [FeatureJob] in its memory.
interface FeatureEngine extends AutoCloseable {
    String name();

    /// Fits and applies the pipeline. The answer has a row for each bucket: its number, and for each feature the sum of
    /// its magnitudes, since engines choose the signs of principal components differently.
    Answer run();

    @Override
    void close();
}
