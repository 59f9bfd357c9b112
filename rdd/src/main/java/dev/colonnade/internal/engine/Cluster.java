package dev.colonnade.internal.engine;

import dev.colonnade.internal.block.BlockCatalog;
import dev.colonnade.internal.block.LocalBlockStore;
import dev.colonnade.internal.io.FileSystem;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.scheduler.LocalStageRunner;
import dev.colonnade.internal.scheduler.StageRunner;
import dev.colonnade.internal.spill.Disk;

/// Where tasks run, and blocks and files are kept. Everything above it is the same on one machine and on many.
public record Cluster(StageRunner runner, BlockCatalog blocks, FileSystem files) {
    @FunctionalInterface
    public interface Factory {
        Cluster create(int threads, int maxTaskAttempts, MemoryBudget memory, Disk disk);
    }

    public static Cluster local(int threads, int maxTaskAttempts, MemoryBudget memory, Disk disk) {
        var blocks = new LocalBlockStore(memory, disk);
        return new Cluster(new LocalStageRunner(threads, maxTaskAttempts, memory, blocks), blocks, FileSystem.LOCAL);
    }
}
