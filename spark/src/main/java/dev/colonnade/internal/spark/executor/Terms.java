package dev.colonnade.internal.spark.executor;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// What a context asks of each executor.
///
/// @param memoryLimit 0 for the size of the executor's heap
/// @param slots how many tasks Spark runs there at once, or 0 for one on each core
/// @param tempDir null for Spark's local folder
public record Terms(
        long context, long memoryLimit, int slots, @Nullable String tempDir, int maxTaskAttempts)
        implements Serializable {}
