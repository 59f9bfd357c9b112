package dev.colonnade;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// A loop of jobs holds no more at its end than near its start, although the limit is far away.
@Timeout(600)
class ManyJobsTest {
    private static final int JOBS = 1_000;
    private static final long ROWS = 2_000;

    /// What a lineage holds at most before it is cut, and then some.
    private static final int TURNS_HELD = 150;

    enum Style {
        CACHE_AND_UNPERSIST,
        NEVER_UNPERSIST,
        NEVER_UNPERSIST_ON_DISK,
        SHUFFLE_EACH_TURN
    }

    @AutoClose
    private final Rig rig = Rig.withMegabytes(4_096);

    private PairRdd<Long, Long> turn(Style style, PairRdd<Long, Long> before) {
        PairRdd<Long, Long> next = before.mapValues(n -> n + 1);
        switch (style) {
            case CACHE_AND_UNPERSIST, NEVER_UNPERSIST -> next.cache();
            case NEVER_UNPERSIST_ON_DISK -> next.persist(StorageLevel.DISK_ONLY);
            case SHUFFLE_EACH_TURN -> next = next.repartition(2);
        }
        assertThat(next.count()).isEqualTo(ROWS);
        if (style == Style.CACHE_AND_UNPERSIST) {
            before.unpersist();
        }
        return next;
    }

    private long heapAfterCollection() {
        rig.stored.clear();
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    @ParameterizedTest
    @EnumSource
    void memoryDiskAndFilesStaySteady(Style style) {
        PairRdd<Long, Long> pairs = rig.ctx.range(0, ROWS).mapToPair(n -> Pair.of(n, 0L));
        long heap = 0;

        for (int job = 0; job < JOBS; job++) {
            pairs = turn(style, pairs);
            heap = job == JOBS / 10 ? heapAfterCollection() : heap;
            if (job % 250 == 249) {
                Rig.collectUntil(() -> rig.ctx.memoryUsed() + rig.ctx.diskUsed() < TURNS_HELD * ROWS * 16
                        && rig.disk.openFiles() < 2 * TURNS_HELD);
            }
        }

        assertThat(pairs.values().distinct().collect()).containsExactly((long) JOBS);

        assertThat(heapAfterCollection() - heap).isLessThan(8 << 20);
    }

    /// Nothing else would collect a dataset that is old already.
    @Test
    void aLoopThatNeverUnpersistsPromptsACollection() throws InterruptedException {
        List<Rdd<Long>> old = new ArrayList<>(List.of(rig.ctx.range(0, ROWS).cache()));
        old.getFirst().count();
        System.gc();
        old.clear();

        List<Rdd<Long>> later = Samples.listOf(100, _ -> rig.ctx.range(0, 1).cache());
        for (int tries = 0; tries < 3_000 && rig.ctx.memoryUsed() > 0; tries++) {
            Thread.sleep(10);
        }

        assertThat(rig.ctx.memoryUsed()).isZero();
        assertThat(later.getFirst().count()).isOne();
    }
}
