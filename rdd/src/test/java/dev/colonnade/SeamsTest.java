package dev.colonnade;

import static dev.colonnade.Samples.trips;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.Samples.Colour;
import dev.colonnade.Samples.Digits;
import dev.colonnade.Samples.Totals;
import dev.colonnade.Samples.Trip;
import dev.colonnade.internal.arrow.BatchBytes;
import dev.colonnade.internal.block.LocalBlockStore;
import dev.colonnade.internal.block.LostBlockException;
import dev.colonnade.internal.engine.Cluster;
import dev.colonnade.internal.io.FileSystem;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.scheduler.LocalStageRunner;
import dev.colonnade.internal.scheduler.Stage;
import dev.colonnade.internal.scheduler.StageRunner;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.spill.Disk;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjIntConsumer;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/// Jobs give the same results when stages, their results and blocks all travel as bytes, as they would on a cluster.
class SeamsTest {
    @RegisterExtension
    final Contexts contexts = new Contexts();

    private final AtomicInteger stagesSent = new AtomicInteger();
    private final AtomicInteger chunksSent = new AtomicInteger();

    private static byte[] serialize(Object object) {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    @SuppressWarnings("unchecked") // A copy has the class of its original.
    static <T> T copy(T original) {
        try (var in = new ObjectInputStream(new ByteArrayInputStream(serialize(original)))) {
            return (T) in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    private final class SendingRunner implements StageRunner {
        private final StageRunner local;

        SendingRunner(StageRunner local) {
            this.local = local;
        }

        @Override
        public <R> List<LostBlockException> run(Stage<R> stage, List<Integer> partitions, ObjIntConsumer<R> finished) {
            stagesSent.incrementAndGet();
            return local.run(task -> copy(copy(stage).run(task)), partitions, finished);
        }

        @Override
        public TaskCounts progress() {
            return local.progress();
        }

        @Override
        public void close() {
            local.close();
        }
    }

    private final class ByteStore extends ForwardingStore {
        private final MemoryBudget memory;

        ByteStore(MemoryBudget memory, Disk disk) {
            super(new LocalBlockStore(memory, disk));
            this.memory = memory;
        }

        @Override
        Rows beforeAdding(Rows rows) {
            try (rows) {
                chunksSent.incrementAndGet();
                return new Rows(copy(rows.shape()), BatchBytes.read(BatchBytes.write(rows.batch(), memory), memory));
            }
        }
    }

    record Sale(Colour colour, LocalDate day, double price) implements Serializable {}

    private List<Object> jobs(Colonnade ctx, Path csv) {
        double floor = 10;
        Rdd<Trip> trips = contexts.cache(ctx.parallelize(trips(20_000), 3));
        Rdd<Long> longLineage = ctx.range(0, 3, 1);
        for (int step = 0; step < 3_000; step++) {
            longLineage = longLineage.map(n -> n + 1);
        }
        return List.of(
                trips.take(5),
                trips.filter(t -> t.fare() > floor).count(),
                trips.mapToDouble(Trip::fare).sum(),
                trips.mapToDouble(Trip::fare).stats().variance(),
                trips.map(Route.CALLED.of(t -> Digits.of(t.stops()))).reduce(Digits::then),
                trips.mapToPair(t -> Pair.of(t.borough(), new Totals(t.fare(), 1)))
                        .reduceByKey(Totals::plus)
                        .mapValues(Totals::trips)
                        .reduceByKey(Long::sum)
                        .collectAsMap(),
                ctx.textFile(csv)
                        .flatMap(line -> List.of(line.split(",")).iterator())
                        .mapToPair(word -> Pair.of(List.of(word.length()), word))
                        .reduceByKey(String::concat, 2)
                        .collectAsMap(),
                contexts.cache(ctx.readCsv(csv).as(Sale.class))
                        .mapToPair(sale -> Pair.of(sale.colour(), sale.day()))
                        .reduceByKey((a, b) -> a.isAfter(b) ? a : b)
                        .collectAsMap(),
                longLineage.collect());
    }

    private Colonnade remote() {
        return contexts.watch(Colonnade.builder().build((threads, attempts, memory, disk) -> {
            var blocks = new ByteStore(memory, disk);
            return new Cluster(
                    new SendingRunner(new LocalStageRunner(threads, attempts, memory, blocks)),
                    blocks,
                    FileSystem.LOCAL);
        }));
    }

    @Test
    void customDatasetsTravelWithoutTheirContexts() {
        Colonnade remote = remote();
        Rdd<Long> ids = new CustomBatchRddTest.Batches<>(
                        remote,
                        CustomBatchRddTest.Item.class,
                        1,
                        split -> VectorSchemaRoot.of(CustomBatchRddTest.ids("itemId", 2, split.allocator())))
                .map(CustomBatchRddTest.Item::itemId);
        var backwards = new CustomRddTest.Backwards<>(new CustomRddTest.Backwards<>(ids.union(remote.range(7, 8, 1))));

        assertThat(backwards.mapBatches(Long.class, (input, _) -> input).collect())
                .containsExactly(0L, 1L, 7L);
        assertThat(stagesSent).hasValue(1);
        assertThatThrownBy(ids.map(_ -> backwards.count())::collect).hasMessageContaining("cannot run a job");
    }

    @Test
    void everyStageAndBlockCanTravelAsBytes(@TempDir Path folder) throws IOException {
        Path csv = Files.writeString(
                folder.resolve("sales.csv"), "colour,day,price\nRED,2020-01-02,1\nRED,2021-01-02,2\n,2019-01-02,3\n");
        Colonnade remote = remote();

        assertThat(jobs(remote, csv)).isEqualTo(jobs(contexts.open(), csv));
        assertThat(stagesSent).as("nine jobs, three shuffles and a checkpoint").hasValue(13);
        assertThat(chunksSent).hasPositiveValue();
    }
}
