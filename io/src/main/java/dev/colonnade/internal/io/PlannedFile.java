package dev.colonnade.internal.io;

import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.memory.MemoryBudget;
import java.io.Serializable;
import java.util.BitSet;

/// A file whose header or footer has been checked against the request. Each format has its own.
public interface PlannedFile extends Serializable {
    Input input();

    /// See [FileScan#roughRows]. A line of text is rarely shorter than this assumes.
    default long roughRows() {
        return input().size() / 16;
    }

    /// The offset near `offset` at which the file can be cut. It never falls as `offset` rises.
    default long cutNear(long offset) {
        return offset;
    }

    /// Reads the rows that start at an offset from `from` up to `to`. See [FileScan#open].
    BatchReader open(long from, long to, BitSet needed, MemoryBudget memory);
}
