package dev.colonnade.internal.cuda.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.Backend;
import dev.colonnade.Colonnade;
import dev.colonnade.Pair;
import dev.colonnade.Rdd;
import dev.colonnade.internal.cuda.emulator.Needs;
import dev.colonnade.internal.cuda.emulator.Tool;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/// What stays on the device between jobs.
@Needs(Tool.GXX)
@Execution(ExecutionMode.CONCURRENT)
final class ResidencyTest {
    private static final int ROWS = 300_000;
    private static final long BYTES = (long) ROWS * Long.BYTES;
    private static final long SUM = 3L * ROWS * (ROWS - 1) / 2;

    /// Each launch is told where its columns are.
    private static final long NO_COLUMN = 4096;

    @RegisterExtension
    private final Gpu gpu = new Gpu();

    private Rdd<Long> cachedMultiples(Colonnade context) {
        Rdd<Long> multiples = gpu.cache(context.range(0, ROWS).map(n -> 3 * n));
        multiples.count();
        return multiples;
    }

    private long uploadedBy(Runnable job) {
        long before = gpu.emulator.bytesUploaded();
        job.run();
        return gpu.emulator.bytesUploaded() - before;
    }

    private long uploadedBySum(Rdd<Long> multiples) {
        return uploadedBy(() -> assertThat(multiples.reduce(Long::sum)).isEqualTo(SUM));
    }

    @Test
    void aCacheStaysAlsoWhenTheCpuCombines() {
        Colonnade context = gpu.context(Backend.CUDA);
        Rdd<Long> multiples = cachedMultiples(context);
        Runnable last =
                () -> assertThat(multiples.map(n -> n + 1).reduce((_, b) -> b)).isEqualTo(3L * (ROWS - 1) + 1);
        assertThat(uploadedBy(last)).isGreaterThanOrEqualTo(BYTES);
        assertThat(uploadedBy(last)).isLessThan(NO_COLUMN);
        assertThat(context.lastJob().cudaRows()).isEqualTo(ROWS);
    }

    @Test
    void aCacheIsSentOnce() {
        Rdd<Long> multiples = cachedMultiples(gpu.context(Backend.CUDA));
        assertThat(uploadedBySum(multiples)).isBetween(BYTES, BYTES + NO_COLUMN);
        assertThat(uploadedBySum(multiples)).isLessThan(NO_COLUMN);
        assertThat(uploadedBy(() -> multiples.filter(n -> n < 10).collect())).isLessThan(NO_COLUMN);
    }

    @Test
    void soAreTheStringKeysOfAPartitionThatIsCachedInSections() {
        Colonnade context =
                gpu.context(Colonnade.builder().backend(Backend.CUDA).memoryLimit(32 << 20));
        int rows = 1_200_000;
        Rdd<String> names =
                gpu.cache(context.range(0, rows, 1).map(n -> n < 1_000_000 ? n % 2 == 0 ? "a" : "b" : "late"));
        Runnable job = () ->
                assertThat(names.countByValue()).isEqualTo(Map.of("a", 500_000L, "b", 500_000L, "late", 200_000L));
        names.count();
        assertThat(uploadedBy(job)).isBetween((long) rows, rows + NO_COLUMN);
        assertThat(uploadedBy(job)).isLessThan(NO_COLUMN);
    }

    @Test
    void soAreCodesThatGrowWiderFromChunkToChunk() {
        Colonnade context =
                gpu.context(Colonnade.builder().backend(Backend.CUDA).memoryLimit(32 << 20));
        Rdd<String> names = gpu.cache(context.range(0, 1_200_000, 1).map(n -> "n" + n % (n < 1_000_000 ? 2 : 200)));
        Runnable job = () -> assertThat(names.filter(name -> name.endsWith("1")).countByValue())
                .hasSize(20)
                .containsEntry("n1", 501_000L)
                .containsEntry("n191", 1000L);
        names.count();

        assertThat(uploadedBy(job)).isBetween(1_400_000L, 2_000_000L);
        assertThat(uploadedBy(job)).isLessThan(NO_COLUMN);
    }

    @Test
    void soAreItsStringsCodesAndNulls() {
        Rdd<Sale> sales = gpu.cache(gpu.context(Backend.CUDA).parallelize(Sale.generate(40_000)));
        Runnable job =
                () -> sales.filter(s -> s.discount() != null && s.region().endsWith("st"))
                        .mapToPair(s -> new Pair<>(s.region(), s.price()))
                        .reduceByKey(Double::sum)
                        .collect();
        assertThat(uploadedBy(job)).isGreaterThan(40_000L * (Byte.BYTES + Double.BYTES));
        assertThat(uploadedBy(job)).isLessThan(NO_COLUMN);
    }

    @Test
    void unpersistFreesTheCopies() {
        // So small that its pool of spare buffers cannot keep a partition's.
        gpu.emulator.memory(8 << 20);
        Rdd<Long> multiples = cachedMultiples(gpu.context(Backend.CUDA));
        uploadedBySum(multiples);
        int allocations = gpu.emulator.liveDeviceAllocations();
        multiples.unpersist();
        assertThat(gpu.emulator.liveDeviceAllocations()).isEqualTo(allocations - multiples.getNumPartitions());
    }

    @Test
    void closingAContextFreesItsCopies() {
        try (Colonnade context =
                Colonnade.builder().backend(Backend.CUDA).device(gpu.ordinal).build()) {
            Rdd<Long> multiples = context.range(0, ROWS).map(n -> 3 * n).cache();
            assertThat(uploadedBySum(multiples)).isGreaterThanOrEqualTo(BYTES);
        }
        assertThat(gpu.emulator.liveDeviceAllocations()).isZero();
    }

    @Test
    void dataLargerThanTheDeviceStreamsThrough() {
        gpu.emulator.memory(1 << 20);
        Colonnade context = gpu.context(Backend.CUDA);
        Rdd<Long> multiples = cachedMultiples(context);
        for (int job = 0; job < 2; job++) {
            assertThat(uploadedBySum(multiples)).isGreaterThan(BYTES - (1 << 20));
            assertThat(context.lastJob().cudaRows()).isEqualTo(ROWS);
        }
        assertThat(multiples.filter(n -> n < 10).collect()).containsExactly(0L, 3L, 6L, 9L);
    }
}
