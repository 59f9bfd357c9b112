package dev.colonnade.internal.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shapes;
import dev.colonnade.internal.spill.Disk;
import dev.colonnade.internal.spill.DiskException;
import dev.colonnade.internal.spill.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class LocalBlockStoreTest {
    private static final int CHUNKS_IN_MEMORY = 8;
    private static final int CHUNK_BYTES = 64 << 10;
    private static final int ROWS = CHUNK_BYTES / Long.BYTES;

    private final MemoryBudget memory = new MemoryBudget((long) CHUNKS_IN_MEMORY * CHUNK_BYTES);
    private final AtomicInteger openFiles = new AtomicInteger();
    private final LocalBlockStore store = new LocalBlockStore(memory, this::newFile);
    private volatile Callable<?> beforeWrite = () -> true;

    @TempDir
    private Path folder;

    private DiskFile newFile() {
        DiskFile file = Disk.in(folder).create();
        openFiles.incrementAndGet();
        return new DiskFile() {
            @Override
            public void write(long position, ByteBuffer bytes) throws IOException {
                try {
                    beforeWrite.call();
                } catch (Exception e) {
                    throw new IOException(e);
                }
                file.write(position, bytes);
            }

            @Override
            public void read(long position, ByteBuffer target) throws IOException {
                file.read(position, target);
            }

            @Override
            public void close() {
                openFiles.decrementAndGet();
                file.close();
            }
        };
    }

    @AfterEach
    void nothingIsLeft() {
        store.close();
        assertThat(memory.used()).isZero();
        assertThat(store.diskUsed()).isZero();
        assertThat(openFiles).hasValue(0);
        memory.close();
    }

    private BlockSet open(Storage storage) {
        BlockSet set = BlockSet.create();
        store.open(set, storage);
        return set;
    }

    /// Each row of each chunk holds `value`.
    private void fill(BlockWriter writer, int chunks, long value) {
        for (int chunk = 0; chunk < chunks; chunk++) {
            var column = FixedColumn.allocate(DataType.LONG, ROWS, memory);
            IntStream.range(0, ROWS).forEach(row -> DataType.LONG.write(column.values(), row, value));
            writer.add(new Rows(Shapes.ofObject(value), new Batch(ROWS, List.of(column))), new int[] {0, 100, ROWS});
        }
    }

    private Block write(BlockId id, int chunks, long value) {
        try (BlockWriter writer = store.write(id)) {
            fill(writer, chunks, value);
            return writer.finish();
        }
    }

    private BlockSet filled(Storage storage, int partitions) {
        BlockSet set = open(storage);
        set.blocks(partitions).forEach(id -> write(id, 1, id.partition()).close());
        return set;
    }

    private static void assertHolds(Block block, long value) {
        for (Chunk chunk : block.chunks()) {
            try (Chunk.Piece piece = chunk.read(1, 2)) {
                assertThat(piece.to() - piece.from()).isEqualTo(ROWS - 100);
                assertThat(piece.batch().column(0).bits(piece.to() - 1)).isEqualTo(value);
            }
        }
    }

    private boolean isInMemory(BlockId id) {
        try (Block block = store.lease(id).orElse(null)) {
            return block != null && block.chunks().stream().allMatch(Chunk::isInMemory);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSetLargerThanMemoryKeepsItsFirstPartitions(Storage storage) {
        List<BlockId> ids = filled(storage, 20).blocks(20);

        assertThat(ids.subList(0, CHUNKS_IN_MEMORY - 1)).allMatch(id -> isInMemory(id) == (storage != Storage.DISK));
        assertThat(ids.stream().filter(store::contains)).hasSize(storage == Storage.MEMORY ? CHUNKS_IN_MEMORY : 20);
        assertThat(store.diskUsed() == 0).isEqualTo(storage == Storage.MEMORY);
        for (BlockId id : ids) {
            store.lease(id).ifPresent(leased -> {
                try (leased) {
                    assertHolds(leased, id.partition());
                }
            });
        }
    }

    @Test
    void theSetThatWasUsedLongestAgoGoesFirst() {
        BlockSet first = filled(Storage.MEMORY, 4);
        BlockSet second = filled(Storage.MEMORY, 4);
        store.lease(first.block(0)).orElseThrow().close();

        filled(Storage.MEMORY, 4);

        assertThat(first.blocks(4)).allMatch(store::contains);
        assertThat(second.blocks(4)).noneMatch(store::contains);
    }

    @Test
    void aLeaseOutlastsEvictionAndRemoval() {
        BlockSet set = filled(Storage.MEMORY, 2);
        try (Block leased = store.lease(set.block(1)).orElseThrow()) {
            memory.allocate(memory.limit()).close();
            assertThat(store.contains(set.block(1))).isFalse();
            store.remove(set);

            assertHolds(leased, 1);
        }
        assertThat(openFiles).hasValue(0);
    }

    @Test
    void aMemoryOnlyBlockThatDoesNotFitServesOnlyItsWriter() {
        BlockId id = open(Storage.MEMORY).block(0);
        try (Block block = write(id, 2 * CHUNKS_IN_MEMORY, 5)) {
            assertThat(store.contains(id)).isFalse();
            assertHolds(block, 5);
        }
        assertThat(store.diskUsed()).isZero();
    }

    @Test
    void theFirstBlockToFinishStaysAndOneForARemovedSetDoesNot() {
        BlockSet set = filled(Storage.MEMORY_AND_DISK, 1);
        write(set.block(0), 1, 9).close();
        try (Block block = store.lease(set.block(0)).orElseThrow();
                BlockWriter late = store.write(set.block(1))) {
            assertHolds(block, 0);
            fill(late, 1, 1);
            store.remove(set);
            late.finish().close();
        }
        assertThat(memory.used()).isZero();
    }

    @Test
    void aChunkThatTheDiskRefusesStaysInMemory() {
        BlockSet set = filled(Storage.MEMORY_AND_DISK, CHUNKS_IN_MEMORY);
        beforeWrite = () -> {
            throw new IOException("No space left on device");
        };

        assertThatThrownBy(() -> memory.allocate(CHUNK_BYTES)).isInstanceOf(DiskException.class);
        assertThat(set.blocks(CHUNKS_IN_MEMORY)).allMatch(this::isInMemory);
        assertThat(openFiles).hasValue(0);

        beforeWrite = () -> true;
        memory.allocate(memory.limit()).close();
    }

    @Test
    void twoThreadsWriteOneSetAtTheSameTime() {
        BlockSet set = open(Storage.DISK);
        var together = new CyclicBarrier(2);
        beforeWrite = () -> together.await(60, TimeUnit.SECONDS);

        var other = CompletableFuture.runAsync(() -> write(set.block(0), 3, 0).close());
        write(set.block(1), 3, 1).close();
        other.join();

        assertThat(openFiles).hasValue(2);
    }

    /// Four threads pin at most two chunks each, so the budget is never truly exhausted.
    @Test
    void writersReadersAndRemovalsRaceWithoutRunningOutOfMemory() throws Exception {
        List<BlockSet> sets = Stream.of(Storage.values()).map(this::open).toList();
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            List<Callable<Boolean>> users = IntStream.range(0, 4)
                    .<Callable<Boolean>>mapToObj(seed -> () -> useAtRandom(sets, new Random(seed)))
                    .toList();
            for (Future<Boolean> user : threads.invokeAll(users)) {
                assertThat(user.get()).isTrue();
            }
        }
    }

    private boolean useAtRandom(List<BlockSet> sets, Random random) {
        List<Storage> levels = List.of(Storage.values());
        for (int step = 0; step < 500; step++) {
            int level = random.nextInt(sets.size());
            BlockId id = sets.get(level).block(random.nextInt(6));
            try (Block block = store.lease(id).orElseGet(() -> write(id, 1 + random.nextInt(3), id.partition()))) {
                assertHolds(block, id.partition());
            }
            switch (random.nextInt(10)) {
                case 0 -> store.remove(id.set());
                case 1, 2 -> store.discard(id);
                default -> store.open(id.set(), levels.get(level));
            }
        }
        return true;
    }
}
