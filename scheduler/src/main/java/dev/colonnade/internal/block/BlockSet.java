package dev.colonnade.internal.block;

import dev.colonnade.internal.collect.Lists;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/// The blocks of one cached dataset or one run of a shuffle: one for each partition that wrote.
public record BlockSet(long id) implements Serializable {
    private static final AtomicLong NEXT_ID = new AtomicLong();

    public static BlockSet create() {
        return new BlockSet(NEXT_ID.getAndIncrement());
    }

    public List<BlockId> blocks(int partitions) {
        return Lists.generate(partitions, this::block);
    }

    public BlockId block(int partition) {
        return new BlockId(this, partition);
    }
}
