package dev.colonnade.internal.kernels.partition;

import java.io.Serializable;

/// Where a shuffle sends a key. The hash modulo the number of partitions picks the partition, as in Spark. Other bits
/// of it pick one of the partition's buckets, so that a reducer can work through them one by one inside the cache.
public record Buckets(int partitions, int perPartition) implements Serializable {
    private static final int TOTAL = 256;

    /// 2^32 divided by the golden ratio.
    private static final int MULTIPLIER = 0x9E3779B9;

    public static Buckets of(int partitions) {
        return new Buckets(partitions, Math.max(1, TOTAL / partitions));
    }

    public int count() {
        return partitions * perPartition;
    }

    /// The first of a partition's buckets.
    public int first(int partition) {
        return partition * perPartition;
    }

    /// A hash in a form that rises with its bucket inside any partition, however many buckets there are.
    public static int spread(int hash) {
        return (hash * MULTIPLIER) ^ Integer.MIN_VALUE;
    }

    public int bucket(int hash) {
        int withinPartition = (int) ((Integer.toUnsignedLong(hash * MULTIPLIER) * perPartition) >>> 32);
        int partition =
                (partitions & (partitions - 1)) == 0 ? hash & (partitions - 1) : Math.floorMod(hash, partitions);
        return first(partition) + withinPartition;
    }
}
