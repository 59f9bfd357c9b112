package dev.colonnade.internal.report;

import dev.colonnade.JobReport;
import java.io.Serializable;
import java.time.Instant;

/// How one successful task ran.
///
/// @param rowsRead from files and caches, as are the bytes, which are those of the columns that were needed
public record TaskTrace(
        int stage,
        int partition,
        String worker,
        Instant start,
        Instant end,
        long rowsRead,
        long bytesRead,
        long bytesShuffled,
        JobReport report)
        implements Serializable {}
