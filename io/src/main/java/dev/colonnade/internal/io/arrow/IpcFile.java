package dev.colonnade.internal.io.arrow;

import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.io.Input;
import dev.colonnade.internal.io.PlannedFile;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/// A file that is cut between record batches.
///
/// @param columns the positions of those to read
/// @param blocks in the order in which they apply
record IpcFile(Input input, List<Integer> columns, List<Ipc.Block> blocks) implements PlannedFile {
    private Stream<Ipc.Block> batches() {
        return blocks.stream().filter(block -> block.dictionary() == null);
    }

    @Override
    public long roughRows() {
        return batches().mapToLong(Ipc.Block::rows).sum();
    }

    @Override
    public long cutNear(long offset) {
        long nearest = 0;
        long previous = 0;
        for (long start : batches().mapToLong(Ipc.Block::offset).toArray()) {
            if (start < previous) {
                // Offsets do not follow the order of the rows, so only the whole file keeps that order.
                return 0;
            }
            nearest = Math.abs(start - offset) < Math.abs(nearest - offset) ? start : nearest;
            previous = start;
        }
        return nearest;
    }

    @Override
    public BatchReader open(long from, long to, BitSet needed, MemoryBudget memory) {
        List<Ipc.Block> own = blocks.stream()
                .filter(block -> block.dictionary() != null || (from <= block.offset() && block.offset() < to))
                .toList();
        return new IpcReader(this, own, needed, memory);
    }
}
