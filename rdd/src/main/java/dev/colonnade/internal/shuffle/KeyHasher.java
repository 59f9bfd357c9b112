package dev.colonnade.internal.shuffle;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.Projector;
import dev.colonnade.internal.kernels.group.Aggregator;
import dev.colonnade.internal.kernels.partition.Buckets;
import dev.colonnade.internal.kernels.partition.KeyHash;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Gives the [KeyHash] of each key: by a kernel if the keys' columns tell it, or else from the objects.
public final class KeyHasher implements Resource {
    private static final Shape SPREAD = new Shape.Scalar(DataType.INT, Integer.class, false);

    /// Boxing this many is quicker than preparing a kernel.
    private static final int FEW_KEYS = 256;

    private final KernelContext context;
    private final Map<Shape, Optional<Projector>> kernels = new HashMap<>();

    public KeyHasher(KernelContext context) {
        this.context = context;
    }

    FixedColumn hash(Rows keys) {
        if (keys.count() <= FEW_KEYS && kernels.isEmpty()) {
            return ofObjects(keys);
        }
        return kernels.computeIfAbsent(keys.shape(), this::kernel)
                .map(kernel -> (FixedColumn) kernel.project(keys.batch()).column(0))
                .orElseGet(() -> ofObjects(keys));
    }

    private FixedColumn ofObjects(Rows keys) {
        return Codes.ofObjects(keys, KeyHash::of, context.memory());
    }

    private Optional<Projector> kernel(Shape key) {
        Program keys = Program.identity(key);
        return Aggregator.canGroup(key)
                ? Optional.of(new Projector(keys.giving(Value.of(KeyHash.of(keys.result()))), context))
                : Optional.empty();
    }

    /// The hash of the key of each plain pair.
    public FixedColumn ofPairs(Rows pairs) {
        try (Rows keys = Pairs.keys(pairs)) {
            return hash(keys);
        }
    }

    /// The [Buckets#spread] of the key of each plain pair.
    public Rows spread(Rows pairs) {
        try (FixedColumn hashes = ofPairs(pairs)) {
            var spread = FixedColumn.allocate(DataType.INT, pairs.count(), context.memory());
            for (int row = 0; row < pairs.count(); row++) {
                OffHeap.putInt(spread.values() + 4L * row, Buckets.spread(Codes.get(hashes, row)));
            }
            return new Rows(SPREAD, new Batch(pairs.count(), List.of(spread)));
        }
    }

    @Override
    public void close() {
        kernels.values().forEach(kernel -> kernel.ifPresent(Projector::close));
    }
}
