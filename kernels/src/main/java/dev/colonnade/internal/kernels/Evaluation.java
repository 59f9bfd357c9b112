package dev.colonnade.internal.kernels;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.BatchReader;
import dev.colonnade.internal.memory.MemoryBudget;
import org.jspecify.annotations.Nullable;

/// The results for some rows, none of which faults. Their numbers are ready, and their strings are computed as they are
/// read, so that only one batch of those exists at a time.
final class Evaluation implements BatchReader {
    private final Assembly assembly;
    private final Batch input;
    private final Batch stored;
    private final MemoryBudget memory;
    private int from;

    /// Follows the length of the batches, since rows may have to be copied just to be offered.
    private int rowsToOffer = Batch.MAX_ROWS;

    /// @param stored what [Assembly#stores] asks for
    Evaluation(Assembly assembly, Batch input, Batch stored, MemoryBudget memory) {
        this.assembly = assembly.share();
        this.input = input.prune(assembly.inputColumns());
        this.stored = stored.share();
        this.memory = memory;
    }

    /// All the results in one batch, which may be empty, however much text they have.
    Batch whole() {
        return assembly.assemble(input, stored, Long.MAX_VALUE);
    }

    @Override
    public @Nullable Batch next() {
        int to = Math.min(stored.rows(), from + rowsToOffer);
        if (from == to) {
            return null;
        }
        try (Batch someInput = input.range(from, to, memory);
                Batch someStored = stored.range(from, to, memory)) {
            Batch results = assembly.assemble(someInput, someStored, memory.batchBytes());
            from += results.rows();
            rowsToOffer = Math.min(2 * results.rows(), Batch.MAX_ROWS);
            return results;
        }
    }

    @Override
    public void close() {
        input.close();
        stored.close();
        assembly.close();
    }
}
