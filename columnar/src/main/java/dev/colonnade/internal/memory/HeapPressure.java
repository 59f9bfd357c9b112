package dev.colonnade.internal.memory;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;
import java.util.Optional;

/// Tells when objects should be spilled, since the [MemoryBudget] does not see the heap.
public final class HeapPressure {
    private static final long NANOS_BETWEEN_READINGS = 2_000_000;

    private static final double NEARLY_FULL = 0.9;

    private static volatile Reading last = Reading.now();

    private HeapPressure() {}

    /// Whether long-lived objects take more than half of the largest heap allowed.
    ///
    /// Dead ones count until the collector gets to them, so this can stay true long after a spill. Spill only what
    /// is worth writing.
    public static boolean isHigh() {
        return read().high();
    }

    /// Whether even a collection has left hardly any room for long-lived objects.
    public static boolean isCritical() {
        return read().critical();
    }

    private static Reading read() {
        Reading reading = last;
        if (System.nanoTime() - reading.nanos() > NANOS_BETWEEN_READINGS) {
            last = reading = Reading.now();
        }
        return reading;
    }

    private record Reading(long nanos, boolean high, boolean critical) {
        /// The whole heap is asked first, so that a job which never fills half of it loads no management classes.
        static Reading now() {
            Runtime runtime = Runtime.getRuntime();
            long half = runtime.maxMemory() / 2;
            boolean high = runtime.totalMemory() - runtime.freeMemory() > half && Pools.longLivedBytes() > half;
            return new Reading(System.nanoTime(), high, high && Pools.isNearlyFull());
        }
    }

    private static final class Pools {
        private static final List<MemoryPoolMXBean> HEAP = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .toList();

        private static final Optional<MemoryPoolMXBean> OLD = HEAP.stream()
                .filter(pool -> pool.getName().matches(".*(Old|Tenured) Gen.*"))
                .findAny();

        static boolean isNearlyFull() {
            MemoryUsage collected = OLD.orElse(HEAP.getLast()).getCollectionUsage();
            return collected != null
                    && collected.getMax() > 0
                    && collected.getUsed() > NEARLY_FULL * collected.getMax();
        }

        /// The old generation, or without generations what the last collection left.
        static long longLivedBytes() {
            return OLD.map(MemoryPoolMXBean::getUsage)
                    .or(() -> Optional.ofNullable(HEAP.getLast().getCollectionUsage()))
                    .map(MemoryUsage::getUsed)
                    .orElse(0L);
        }
    }
}
