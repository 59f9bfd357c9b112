package dev.colonnade.internal.shuffle;

import dev.colonnade.Partitioner;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.kernels.Program;
import dev.colonnade.internal.kernels.Projector;
import dev.colonnade.internal.kernels.partition.Buckets;
import dev.colonnade.internal.lift.EngineCode;
import dev.colonnade.internal.lift.Lifted;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.RowStep;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Rows;
import dev.colonnade.internal.shape.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The router of [Routing.ByKey].
@EngineCode
final class KeyRouter implements Router, Resource {
    private final Buckets withinPartition;
    private final Task task;
    private final Scope scope = new Scope();
    private final KeyHasher hasher;

    /// Gives the partition of each key. Null if the hash does.
    private final @Nullable Router partitions;

    KeyRouter(Partitioning partitioning, int perPartition, Task task) {
        this.withinPartition = new Buckets(1, perPartition);
        this.task = task;
        this.hasher = scope.add(new KeyHasher(task.kernels()));
        this.partitions = switch (partitioning) {
            case Partitioning.ByHash _ -> null;
            case Partitioning.ByRange ranges -> byRange(ranges);
            case Partitioning.ByUser user -> {
                Map<Shape, Router> byShape = new HashMap<>();
                yield keys -> byShape.computeIfAbsent(keys.shape(), shape -> byUser(user, shape))
                        .route(keys);
            }
        };
    }

    private Router byRange(Partitioning.ByRange partitioning) {
        RangeLocator locator = scope.add(new RangeLocator(partitioning.ranges(), task.memory()));
        int[] partitionOfRange = IntStream.range(0, partitioning.ranges().count())
                .map(partitioning::partitionOfRange)
                .toArray();
        return keys -> {
            try (FixedColumn buckets = locator.locate(keys)) {
                return Codes.of(keys.count(), row -> partitionOfRange[Codes.get(buckets, row) / 2], task.memory());
            }
        };
    }

    private Router byUser(Partitioning.ByUser user, Shape key) {
        Partitioner partitioner = user.partitioner();
        dev.colonnade.function.Function<@Nullable Object, Integer> call = element -> partitioner.getPartition(element);
        var step = RowStep.Map.of("getPartition", call);
        return switch (task.oncePerStage(
                List.of(user, key), RowStep.Fused.class, () -> step.fuse(Program.identity(key)))) {
            case RowStep.Fused.Into(Program program) -> {
                Projector kernel = scope.add(new Projector(program, task.kernels()));
                yield keys -> {
                    try (Batch result = kernel.project(keys.batch())) {
                        return Codes.of(
                                keys.count(),
                                row -> user.checked((int) result.column(0).bits(row)),
                                task.memory());
                    }
                };
            }
            case RowStep.Fused.Not(Lifted.Fallback why) -> {
                task.fallBack("a Partitioner", why);
                yield keys -> Codes.ofObjects(keys, user::partitionOf, task.memory());
            }
        };
    }

    @Override
    public FixedColumn route(Rows pairs) {
        try (Rows keys = Pairs.keys(pairs)) {
            if (partitions == null) {
                return hasher.hash(keys);
            }
            if (withinPartition.count() == 1) {
                return partitions.route(keys);
            }
            try (FixedColumn partition = partitions.route(keys);
                    FixedColumn hash = hasher.hash(keys)) {
                return Codes.of(
                        keys.count(),
                        row -> Codes.get(partition, row) * withinPartition.count()
                                + withinPartition.bucket(Codes.get(hash, row)),
                        task.memory());
            }
        }
    }

    @Override
    public void close() {
        scope.close();
    }
}
