package dev.colonnade.internal.report;

import java.util.HashMap;
import java.util.Map;

/// Counts bad rows once, however often their part of a file is read, as it is in a self-join.
public final class SkippedRows {
    private final Map<String, Long> byPiece = new HashMap<>();

    /// A reading may have stopped early, so the one that met the most stands.
    ///
    /// @param counts by a name for each part of a file
    public synchronized void add(Map<String, Long> counts) {
        counts.forEach((piece, rows) -> byPiece.merge(piece, rows, Math::max));
    }

    public synchronized Map<String, Long> byPiece() {
        return Map.copyOf(byPiece);
    }

    public synchronized long total() {
        return byPiece.isEmpty()
                ? 0
                : byPiece.values().stream().mapToLong(Long::longValue).sum();
    }
}
