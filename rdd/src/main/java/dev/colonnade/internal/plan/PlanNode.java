package dev.colonnade.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.block.BlockSet;
import dev.colonnade.internal.collect.Lists;
import dev.colonnade.internal.scheduler.Dependency;
import dev.colonnade.internal.scheduler.Node;
import dev.colonnade.internal.shuffle.Partitioning;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BinaryOperator;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/// A dataset's place in the lineage graph. Its elements never change, but where they come from does: it can be cached,
/// and a checkpoint replaces its origin.
public final class PlanNode implements Node {
    /// A lineage this deep is checkpointed. That bounds the time to plan a job, the depth of nested operators, and
    /// what a loop keeps reachable.
    private static final int MAX_DEPTH = 2_000;

    /// A row step counts for 1, since it is fused and needs no stack.
    private static final int OPERATOR_DEPTH = 20;

    /// A guess, for want of statistics.
    private static final double KEPT_BY_A_FILTER = 0.1;

    /// Where a node's elements come from.
    public sealed interface Origin {
        List<Upstream> inputs();

        record Apply(PlanNode parent, RowStep step) implements Origin {
            @Override
            public List<Upstream> inputs() {
                return List.of(new Upstream.Direct(parent));
            }
        }

        record Compute(Operator operator, List<Upstream> inputs) implements Origin {}
    }

    /// A quicker way to a join's results, which leaves them in the partitions of its larger side.
    public record InPlace(PlanNode left, PlanNode right, BinaryOperator<PlanNode> join) {}

    public enum Checkpoint {
        NONE,
        /// Due before the next job, in blocks of the context's own.
        DUE_LOCALLY,
        /// Due before the next job, in the context's checkpoint folder.
        DUE_IN_FILES,
        DONE;

        public boolean isDue() {
            return this == DUE_LOCALLY || this == DUE_IN_FILES;
        }
    }

    private final int partitions;
    private final double roughRows;
    private final double likelyRows;
    private final @Nullable Partitioning partitioning;
    private final AtomicReference<@Nullable Kept> cache = new AtomicReference<>();
    private final AtomicReference<Checkpoint> checkpoint;
    private volatile Origin origin;
    private volatile int depth;
    private volatile @Nullable String name;
    private volatile @Nullable InPlace inPlace;

    private PlanNode(Origin origin, int partitions, @Nullable Partitioning partitioning) {
        this.origin = origin;
        this.partitions = partitions;
        this.partitioning = partitioning;
        this.roughRows = rows(origin, PlanNode::roughRows);
        this.likelyRows = rows(origin, PlanNode::likelyRows)
                * (origin instanceof Origin.Apply apply && apply.step().filters() ? KEPT_BY_A_FILTER : 1);

        int deepest = 0;
        for (Upstream input : origin.inputs()) {
            deepest = Math.max(deepest, input.parent().depthForChild());
        }
        int reached = deepest + (origin instanceof Origin.Apply ? 1 : OPERATOR_DEPTH);
        this.depth = reached > MAX_DEPTH ? 0 : reached;
        this.checkpoint = new AtomicReference<>(reached > MAX_DEPTH ? Checkpoint.DUE_LOCALLY : Checkpoint.NONE);
    }

    private static double rows(Origin origin, ToDoubleFunction<PlanNode> rowsOfParent) {
        return switch (origin) {
            case Origin.Apply apply ->
                apply.step() instanceof RowStep.FlatMap
                        ? Double.POSITIVE_INFINITY
                        : rowsOfParent.applyAsDouble(apply.parent());
            case Origin.Compute(Operator operator, List<Upstream> inputs) -> {
                double[] rows = new double[inputs.size()];
                Arrays.setAll(
                        rows,
                        input -> rowsOfParent.applyAsDouble(inputs.get(input).parent()));
                yield operator.roughRows(rows);
            }
        };
    }

    private int depthForChild() {
        return cache.get() == null ? depth : depth + OPERATOR_DEPTH;
    }

    public static PlanNode of(Source source) {
        return of(source, List.of(), source.partitions(), null);
    }

    /// @param partitioning what says which partition each pair is in, if anything does
    public static PlanNode of(
            Operator operator, List<? extends Upstream> inputs, int partitions, @Nullable Partitioning partitioning) {
        return new PlanNode(new Origin.Compute(operator, List.copyOf(inputs)), partitions, partitioning);
    }

    public PlanNode then(RowStep step) {
        return then(step, step.keepsKeys());
    }

    public PlanNode then(RowStep step, boolean keepsPartitioning) {
        return new PlanNode(new Origin.Apply(this, step), partitions, keepsPartitioning ? partitioning : null);
    }

    /// An operator that makes each partition from this node's partition of the same number.
    public PlanNode then(Operator operator, boolean keepsKeys) {
        return of(operator, List.of(new Upstream.Direct(this)), partitions, keepsKeys ? partitioning : null);
    }

    public Origin origin() {
        return origin;
    }

    @Override
    public int partitions() {
        return partitions;
    }

    /// See [Operator#roughRows].
    public double roughRows() {
        return roughRows;
    }

    /// The [#roughRows], less those that filters are likely to drop. For choices where too low a guess does little
    /// harm.
    public double likelyRows() {
        return likelyRows;
    }

    public Optional<Partitioning> partitioning() {
        return Optional.ofNullable(partitioning);
    }

    @Override
    public List<Dependency> dependencies() {
        return Lists.map(origin.inputs(), Dependency.class::cast);
    }

    public List<PlanNode> parents() {
        return Lists.map(origin.inputs(), Upstream::parent);
    }

    public Optional<InPlace> inPlace() {
        return Optional.ofNullable(inPlace);
    }

    public void offer(InPlace alternative) {
        inPlace = alternative;
    }

    public Optional<String> name() {
        return Optional.ofNullable(name);
    }

    public void setName(String name) {
        this.name = name;
    }

    public Optional<Kept> cache() {
        return Optional.ofNullable(cache.get());
    }

    @Override
    public Optional<BlockSet> cacheBlocks() {
        return cache().map(Kept::set);
    }

    /// Returns the blocks that the node is cached in, which are others if it was already.
    public Kept startCaching(Kept blocks) {
        return Objects.requireNonNullElse(cache.compareAndExchange(null, blocks), blocks);
    }

    /// Returns the blocks that the node was cached in.
    public Optional<Kept> stopCaching() {
        return Optional.ofNullable(cache.getAndSet(null));
    }

    public Checkpoint checkpoint() {
        return requireNonNull(checkpoint.get());
    }

    /// Files replace a local checkpoint, even one that is done.
    public void requestCheckpoint(Checkpoint due) {
        checkpoint.updateAndGet(state -> state == Checkpoint.NONE || due == Checkpoint.DUE_IN_FILES ? due : state);
    }

    /// Forgets the lineage, for a source that has the same partitions.
    public void cutTo(Source saved) {
        origin = new Origin.Compute(saved, List.of());
        inPlace = null;
        depth = 0;
        checkpoint.set(Checkpoint.DONE);
    }
}
