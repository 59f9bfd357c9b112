package dev.colonnade.internal.operator;

import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shuffle.Pile;
import dev.colonnade.internal.shuffle.Slabs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A hash join, one slab at a time. Each slab builds on its smaller side, and streams the other past it.
public record Join(JoinKind kind) implements Operator, SelfContained {

    @Override
    public Elements open(Computation computation) {
        return join(Sides.of(computation, 2), computation.own(new Scope()), computation);
    }

    /// @param sides in the same buckets, and with their keys in one shape
    /// @param scope takes what the results need closed
    RowReader join(List<Pile> sides, Scope scope, Computation computation) {
        Task task = computation.task();
        Shape shape = kind.shape(sides.getFirst().shape(), sides.getLast().shape());
        JoinTable table = scope.add(new JoinTable(Pairs.key(shape), task.kernels()));
        Slabs slabs = Slabs.byHash(sides, piles -> TableLimit.SLAB.blocks(piles.get(Sides.smaller(piles))) == 1, task);
        return scope.add(slabs).flatMap(slab -> {
            int buildSide = Sides.smaller(slab.piles());
            Pile probed = slab.piles().get(1 - buildSide);
            var probe = new SlabJoin.Probe(
                    probed.shape(),
                    probed.rows(),
                    () -> slab.isIndivisible() ? probed.read(task) : probed.readForTheLastTime(task));
            return new SlabJoin(
                    kind, buildSide, slab.piles().get(buildSide), TableLimit.SLAB, probe, table, computation);
        });
    }

    @Override
    public @Nullable Shape shape(List<@Nullable Shape> inputs) {
        Shape left = inputs.getFirst();
        Shape right = inputs.getLast();
        return left == null || right == null ? null : kind.shape(left, right);
    }

    @Override
    public double roughRows(double[] inputs) {
        return kind.pairsUp() ? inputs[0] + inputs[1] : inputs[0];
    }

    @Override
    public String describe() {
        return kind.description() + " of";
    }
}
