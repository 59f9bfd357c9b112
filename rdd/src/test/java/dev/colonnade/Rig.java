package dev.colonnade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.internal.block.Block;
import dev.colonnade.internal.block.BlockId;
import dev.colonnade.internal.block.BlockStore;
import dev.colonnade.internal.block.LocalBlockStore;
import dev.colonnade.internal.block.LostBlockException;
import dev.colonnade.internal.engine.Cluster;
import dev.colonnade.internal.io.FileSystem;
import dev.colonnade.internal.scheduler.Attempt;
import dev.colonnade.internal.scheduler.LocalStageRunner;
import dev.colonnade.internal.scheduler.Stage;
import dev.colonnade.internal.scheduler.StageRunner;
import dev.colonnade.internal.shape.Rows;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;

/// A context whose disk, blocks and tasks a test can watch and break. Closing it checks that nothing is left.
final class Rig implements AutoCloseable {
    /// Where in a task a fault can strike.
    enum Point {
        BEFORE_TASK,
        BEFORE_CHUNK,
        AFTER_BLOCK
    }

    /// Runs each attempt.
    interface Detour {
        <R> R run(Stage<R> stage, Attempt attempt);
    }

    final FaultyDisk disk = new FaultyDisk();
    final Colonnade ctx;

    /// Every block that has been stored, in order.
    final Queue<BlockId> stored = new ConcurrentLinkedQueue<>();

    volatile Consumer<Point> at = _ -> {};
    volatile Predicate<BlockId> losesOnLease = _ -> false;
    volatile Detour detour = Stage::run;

    private BlockStore blocks;

    Rig(Colonnade.Builder builder) {
        ctx = builder.build((threads, attempts, memory, _) -> {
            blocks = new Store(new LocalBlockStore(memory, disk));
            return new Cluster(
                    new Runner(new LocalStageRunner(threads, attempts, memory, blocks)), blocks, FileSystem.LOCAL);
        });
    }

    static Rig withMegabytes(int limit) {
        return new Rig(megabytes(limit));
    }

    static Colonnade.Builder megabytes(int limit) {
        return Colonnade.builder().threads(2).memoryLimit((long) limit << 20);
    }

    /// Waits for something that only follows a garbage collection.
    static void collectUntil(BooleanSupplier condition) {
        for (int tries = 0; tries < 500 && !condition.getAsBoolean(); tries++) {
            System.gc();
            LockSupport.parkNanos(10_000_000);
        }
        assertThat(condition.getAsBoolean())
                .as("what a collection should bring about")
                .isTrue();
    }

    void lose(BlockId id) {
        blocks.discard(id);
    }

    /// The stored blocks that are still there.
    List<BlockId> held() {
        return stored.stream().distinct().filter(blocks::contains).toList();
    }

    void assertEmpty() {
        assertThat(ctx.memoryUsed()).as("off-heap bytes held").isZero();
        assertThat(ctx.diskUsed()).as("bytes on disk").isZero();
        // The file of a huge group lasts as long as the group.
        collectUntil(() -> disk.openFiles() == 0);
    }

    @Override
    public void close() {
        ctx.close();
        assertEmpty();
    }

    private final class Runner implements StageRunner {
        @Override
        public TaskCounts progress() {
            return local.progress();
        }

        private final StageRunner local;

        Runner(StageRunner local) {
            this.local = local;
        }

        @Override
        public <R> List<LostBlockException> run(Stage<R> stage, List<Integer> partitions, ObjIntConsumer<R> finished) {
            Stage<R> watched = attempt -> {
                at.accept(Point.BEFORE_TASK);
                return detour.run(stage, attempt);
            };
            return local.run(watched, partitions, finished);
        }

        @Override
        public void close() {
            local.close();
        }
    }

    private final class Store extends ForwardingStore {
        Store(BlockStore store) {
            super(store);
        }

        @Override
        Rows beforeAdding(Rows rows) {
            try (rows) {
                at.accept(Point.BEFORE_CHUNK);
                return new Rows(rows.shape(), rows.batch().share());
            }
        }

        @Override
        void afterStoring(BlockId id) {
            stored.add(id);
            at.accept(Point.AFTER_BLOCK);
        }

        @Override
        public Optional<Block> lease(BlockId id) {
            if (contains(id) && losesOnLease.test(id)) {
                discard(id);
            }
            return super.lease(id);
        }
    }
}
