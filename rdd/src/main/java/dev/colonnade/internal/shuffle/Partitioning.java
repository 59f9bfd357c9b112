package dev.colonnade.internal.shuffle;

import dev.colonnade.Partitioner;
import dev.colonnade.internal.kernels.partition.KeyHash;
import dev.colonnade.internal.plan.UserCode;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What decides the partition of each key. Two that are equal put every key in the same place.
public sealed interface Partitioning extends Serializable {
    int partitions();

    /// @throws UserCodeException if the user's code throws
    int partitionOf(@Nullable Object key);

    record ByHash(int partitions) implements Partitioning {
        @Override
        public int partitionOf(@Nullable Object key) {
            return Math.floorMod(KeyHash.of(key), partitions);
        }
    }

    /// Each partition has some consecutive ranges.
    ///
    /// @param firstRanges the first range of each partition
    record ByRange(KeyRanges ranges, List<Integer> firstRanges) implements Partitioning {
        @Override
        public int partitions() {
            return firstRanges.size();
        }

        @Override
        public int partitionOf(@Nullable Object key) {
            return partitionOfRange(ranges.bucketOf(key) / 2);
        }

        int partitionOfRange(int range) {
            int found = Collections.binarySearch(firstRanges, range);
            return found >= 0 ? found : -found - 2;
        }
    }

    record ByUser(Partitioner partitioner, int partitions) implements Partitioning {
        @Override
        public int partitionOf(@Nullable Object key) {
            return checked(UserCode.call(() -> partitioner.getPartition(key)));
        }

        int checked(int partition) {
            if (partition < 0 || partition >= partitions) {
                throw new IllegalArgumentException("%s gave partition %d, but its partitions are 0 to %d"
                        .formatted(partitioner.getClass().getName(), partition, partitions - 1));
            }
            return partition;
        }
    }
}
