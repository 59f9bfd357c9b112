package dev.colonnade.internal.operator;

import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.io.output.Part;
import dev.colonnade.internal.kernels.partition.HashFilter;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.pipeline.Sieved;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shuffle.KeyHasher;
import dev.colonnade.internal.shuffle.Pile;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Tells which pairs a join may find a partner for. Its second input is the join's smaller side, which has been
/// shuffled already, and whose keys go into a [HashFilter], unless that side has too many rows after all.
///
/// A shuffle drops the others as it sorts. If they are most of the first batch, their source drops what it can, which
/// spares computing them.
///
/// Each is equal only to itself, since a stage may have several, and keeps the keys of each.
public final class KeyFilter implements Operator.LikeItsInput, SelfContained {
    /// On a cluster, every executor fetches the smaller side.
    private static final long MAX_BYTES = 128 << 20;

    private final int otherPartitions;
    private final int maxKeys;

    private record Keys(@Nullable HashFilter filter) {}

    /// @param otherPartitions of the smaller side's shuffle
    /// @param maxKeys the most rows of that side that are worth a filter
    public KeyFilter(int otherPartitions, int maxKeys) {
        this.otherPartitions = otherPartitions;
        this.maxKeys = maxKeys;
    }

    @Override
    public Elements open(Computation computation) {
        var hasher = computation.own(new KeyHasher(computation.task().kernels().onCpu()));
        HashFilter filter = computation
                .task()
                .oncePerStage(this, Keys.class, () -> keys(computation, hasher))
                .filter();
        StepReader pairs = computation.input(0, Demand.COLUMNS);
        RowReader rows = computation.own(pairs.rows());
        if (filter == null) {
            return rows;
        }
        var isFirst = new AtomicBoolean(true);
        return new Sieved(
                rows.peek(batch -> {
                    if (isFirst.getAndSet(false) && mostlyFails(batch, filter, hasher, computation.memory())) {
                        pairs.wantOnly(filter);
                    }
                }),
                filter);
    }

    private static boolean mostlyFails(Rows rows, HashFilter filter, KeyHasher hasher, MemoryBudget memory) {
        try (Rows pairs = Pairs.plain(rows, memory);
                FixedColumn hashes = hasher.ofPairs(pairs)) {
            return IntStream.of(hashes.toInts(new int[pairs.count()]))
                            .filter(filter::passes)
                            .count()
                    < pairs.count() / 2;
        }
    }

    /// Gives up as soon as the partitions so far suggest that the whole is too large.
    private Keys keys(Computation computation, KeyHasher hasher) {
        List<Pile> piles = new ArrayList<>();
        long count = 0;
        long bytes = 0;
        while (piles.size() < otherPartitions) {
            piles.add(computation.pile(1, piles.size()));
            count += piles.getLast().rows();
            bytes += piles.getLast().bytes();
            if (count > maxKeys || bytes > MAX_BYTES * piles.size() / otherPartitions) {
                return new Keys(null);
            }
        }
        IntBuffer all = IntBuffer.allocate((int) count);
        for (Pile pile : piles) {
            try (RowReader reader = pile.read(computation.task())) {
                reader.forEach(pairs -> {
                    try (FixedColumn hashes = hasher.ofPairs(pairs)) {
                        all.put(hashes.toInts(new int[pairs.count()]));
                    }
                });
            }
        }
        return new Keys(new HashFilter(all.array()));
    }

    @Override
    public List<Part> parts(int partition, int inputs) {
        return List.of(new Part(0, partition));
    }

    @Override
    public String describe() {
        return "skip unmatched keys, from";
    }
}
