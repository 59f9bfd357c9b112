package dev.colonnade.internal.report;

import dev.colonnade.JobReport;
import java.io.Serializable;
import java.time.Instant;
import java.util.Map;

/// How one successful task ran.
///
/// @param rowsRead from files and caches, as are the bytes, which are those of the columns that were needed
/// @param skippedRows as [SkippedRows#add] takes them
public record TaskTrace(
        int stage,
        int partition,
        String worker,
        Instant start,
        Instant end,
        long rowsRead,
        long bytesRead,
        long bytesShuffled,
        Map<String, Long> skippedRows,
        JobReport report)
        implements Serializable {}
