package dev.colonnade;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/// Small stages run on the job's own thread, and nothing but the time shows it.
final class SmallJobsTest {
    @RegisterExtension
    final Contexts contexts = new Contexts();

    private final Colonnade ctx = contexts.open();

    /// Whether a job started any worker, in a context that had none. One partition leaves a worker nothing to help
    /// with.
    private boolean needsWorker(Runnable job) {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        job.run();
        return Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> !before.contains(thread) && thread.getName().equals("colonnade-worker"));
    }

    @Test
    void compiledStagesOfFewRowsNeedNoWorker() {
        PairRdd<Long, Long> pairs = contexts.cache(ctx.range(0, 1000, 1).mapToPair(n -> Pair.of(n % 10, n)));
        assertThat(needsWorker(() -> {
                    assertThat(pairs.reduceByKey(Long::sum).collectAsMap()).containsEntry(0L, 49_500L);
                    assertThat(pairs.join(pairs.filter(pair -> pair.value() < 1))
                                    .count())
                            .isEqualTo(100);
                    assertThat(pairs.sortByKey(false).first().key()).isEqualTo(9);
                    assertThat(pairs.values().top(1)).containsExactly(999L);
                }))
                .isFalse();
    }

    @Test
    void manyRowsGoToTheWorkers() {
        assertThat(needsWorker(ctx.range(0, 100_000, 1)::count)).isTrue();
    }

    @Test
    void soDoesWhatIsWrittenToDisk() {
        Rdd<Long> numbers = ctx.range(0, 10, 1).persist(StorageLevel.DISK_ONLY);
        assertThat(needsWorker(numbers::count)).isTrue();
        numbers.unpersist();
    }

    @Test
    void aFunctionIsCalledOnAWorkerAndOnceForEachRow() {
        Queue<String> calls = new ConcurrentLinkedQueue<>();
        Runnable note = () -> calls.add(
                Thread.currentThread().getName() + " " + TaskContext.get().attemptNumber());
        Rdd<Long> numbers = ctx.range(0, 10, 1);
        numbers.map(n -> {
                    note.run();
                    return n;
                })
                .count();
        numbers.mapToPair(n -> Pair.of(0, n))
                .reduceByKey((a, b) -> {
                    note.run();
                    return a + b;
                })
                .count();
        numbers.foreach(_ -> note.run());
        assertThat(calls).hasSize(10 + 9 + 10).containsOnly("colonnade-worker 0");
    }

    @Test
    void aShortStackIsNoLimit() throws Exception {
        String text = "ab".repeat(10_000);
        Rdd<String> texts = contexts.cache(ctx.parallelize(List.of(text, "c"), 1));
        assertThat(texts.count()).isEqualTo(2);
        var job = new FutureTask<>(texts.filter(line -> line.matches("(a|b)*"))::count);
        Thread.ofPlatform().stackSize(512 << 10).start(job);
        assertThat(job.get()).isOne();
    }
}
