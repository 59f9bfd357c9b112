package dev.colonnade.internal.kernels.partition;

import java.io.Serializable;

/// Where a shuffle sends a key. The hash modulo the number of partitions picks the partition, as in Spark. Other bits
/// of it pick one of the partition's buckets, so that a reducer can work through them one by one inside the cache.
///
/// @param perPartition at most 65,536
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
        return first(Math.floorMod(hash, partitions)) + withinPartition(hash, perPartition);
    }

    /// The high half of an unsigned product, computed in ints so that HotSpot can do several at once.
    private static int withinPartition(int hash, int perPartition) {
        int mixed = hash * MULTIPLIER;
        return ((mixed >>> 16) * perPartition + (((mixed & 0xFFFF) * perPartition) >>> 16)) >>> 16;
    }

    /// Replaces the first `count` hashes by their [#bucket], with no division.
    public void toBuckets(int[] hashes, int count) {
        if (Integer.bitCount(partitions) != 1) {
            toBucketsByReciprocal(hashes, count);
        } else if (perPartition == 1) {
            for (int row = 0; row < count; row++) {
                hashes[row] &= partitions - 1;
            }
        } else {
            for (int row = 0; row < count; row++) {
                hashes[row] = first(hashes[row] & (partitions - 1)) + withinPartition(hashes[row], perPartition);
            }
        }
    }

    /// A multiple of the divisor makes each hash positive. It then has 33 bits, so 64 of the reciprocal are
    /// exact.
    private void toBucketsByReciprocal(int[] hashes, int count) {
        long multiple = Math.ceilDiv(1L << 31, partitions) * partitions;
        long reciprocal = Long.divideUnsigned(-1, partitions) + 1;
        for (int row = 0; row < count; row++) {
            int hash = hashes[row];
            int partition = (int) (hash + multiple - Math.multiplyHigh(hash + multiple, reciprocal) * partitions);
            hashes[row] = first(partition) + withinPartition(hash, perPartition);
        }
    }
}
