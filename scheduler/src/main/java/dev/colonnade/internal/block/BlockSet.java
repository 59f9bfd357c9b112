package dev.colonnade.internal.block;

import java.io.Serializable;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/// The blocks of one cached dataset or one run of a shuffle: one for each partition that wrote.
public record BlockSet(long id) implements Serializable {
    private static final AtomicLong NEXT_ID = new AtomicLong();

    public static BlockSet create() {
        return new BlockSet(NEXT_ID.getAndIncrement());
    }

    public List<BlockId> blocks(int partitions) {
        return IntStream.range(0, partitions).mapToObj(this::block).toList();
    }

    public BlockId block(int partition) {
        return new BlockId(this, partition);
    }
}
