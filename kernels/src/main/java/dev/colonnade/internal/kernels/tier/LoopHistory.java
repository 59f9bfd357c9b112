package dev.colonnade.internal.kernels.tier;

import dev.colonnade.internal.collect.RecentlyUsed;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/// What this JVM has spent on one loop, across jobs and threads, and so which tier its next batch should take.
///
/// Each step up is paid for only after the tier below has cost about as much:
///
/// 1. The interpreter runs until compiling would have been cheaper.
/// 2. Scalar code runs next, because a Vector API loop is many times slower until HotSpot has compiled it.
/// 3. Once the loop has proved hot, SIMD code gets a bounded share of the time, which warms it up. It takes over when
///    it is measured to be faster, and is dropped if that does not happen.
final class LoopHistory {
    /// In operations times rows. Janino takes some milliseconds, but about a hundred the first time.
    static final long INTERPRETER_WORK = 400_000;

    static final long INTERPRETER_WORK_BEFORE_FIRST_COMPILATION = 4 * INTERPRETER_WORK;

    /// Of warm scalar code. The first SIMD batch in a JVM costs about half of this.
    static final long HOT_NANOS = 200_000_000;
    static final long MAX_TRIAL_NANOS = 2_000_000_000;

    /// Fewer rows than this say little about speed.
    static final int MIN_MEASURED_ROWS = 1024;

    private static final RecentlyUsed<List<String>, LoopHistory> BY_SOURCE = new RecentlyUsed<>();

    private long interpretedWork;
    private volatile boolean compiled;
    private final Timing scalar = new Timing();
    private final Timing simd = new Timing();
    private volatile boolean simdWon;
    private volatile boolean isOnTrial;

    /// Guards the timings. Every thread comes here with every batch, so one that finds it taken drops its measurement.
    private final Lock measuring = new ReentrantLock();

    private static final class Timing {
        long rows;
        long nanos;

        /// The best batch is the one least disturbed by warm-up and by other threads.
        double bestNanosPerRow = Double.POSITIVE_INFINITY;

        /// What the rows would have taken at the best speed. A slow start does not make a loop hot.
        long warmNanos() {
            return rows == 0 ? 0 : (long) (rows * bestNanosPerRow);
        }
    }

    /// The history of the loop whose scalar passes have these sources.
    static LoopHistory of(List<String> sources) {
        return BY_SOURCE.get(sources, LoopHistory::new);
    }

    Tier choose(int rows, int operations, boolean compilerIsWarm) {
        if (!compiled) {
            return interprets((long) rows * operations, compilerIsWarm) ? Tier.INTERPRETER : Tier.SCALAR;
        }
        return simdWon || (isOnTrial && rows >= MIN_MEASURED_ROWS) ? Tier.SIMD : Tier.SCALAR;
    }

    private synchronized boolean interprets(long work, boolean compilerIsWarm) {
        interpretedWork += work;
        if (interpretedWork > (compilerIsWarm ? INTERPRETER_WORK : INTERPRETER_WORK_BEFORE_FIRST_COMPILATION)) {
            compiled = true;
        }
        return !compiled;
    }

    void record(Tier tier, int rows, long nanos) {
        if (tier == Tier.INTERPRETER || rows < MIN_MEASURED_ROWS || simdWon || !measuring.tryLock()) {
            return;
        }
        try {
            Timing timing = tier == Tier.SIMD ? simd : scalar;
            timing.rows += rows;
            timing.nanos += nanos;
            timing.bestNanosPerRow = Math.min(timing.bestNanosPerRow, (double) nanos / rows);
            simdWon = simd.bestNanosPerRow < scalar.bestNanosPerRow;
            isOnTrial = simd.nanos < Math.min(MAX_TRIAL_NANOS, (scalar.warmNanos() - HOT_NANOS) / 2);
        } finally {
            measuring.unlock();
        }
    }
}
