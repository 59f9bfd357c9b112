package dev.colonnade.internal.operator;

import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.pipeline.Demand;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.pipeline.StepReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.SelfContained;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shuffle.Partitioning;
import dev.colonnade.internal.shuffle.Pile;
import dev.colonnade.internal.shuffle.Routing;
import dev.colonnade.internal.shuffle.Shuffler;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Joins each partition of one input, where it is, with all of the other, which is a shuffle into one partition.
///
/// The partition is streamed past the small side's table. That must fit the cache, or else be an array, which misses it
/// only once for each row. Otherwise the task sorts both sides into buckets, and joins slab by slab. It takes its
/// partition in windows, so as not to hold a copy of it all.
///
/// Each is equal only to itself, since a stage may have several, and remembers what it found out about each.
public final class BroadcastJoin implements Operator, SelfContained {
    /// The tables are built again for each window, which costs about a tenth of the time at this ratio.
    private static final int WINDOW_PER_SMALL_ROW = 3;

    private static final int MIN_WINDOW_ROWS = 1 << 21;

    private final JoinKind kind;
    private final int small;
    private final TableLimit limit;

    /// @param small which input every task reads
    /// @param limit of an array
    public BroadcastJoin(JoinKind kind, int small, TableLimit limit) {
        this.kind = kind;
        this.small = small;
        this.limit = limit;
    }

    @Override
    public Elements open(Computation computation) {
        Task task = computation.task();
        Pile all = computation.pile(small, 0);
        StepReader own = computation.input(1 - small, Demand.COLUMNS);
        RowReader rows = computation.own(own.rows());
        return TableLimit.SLAB.blocks(all) == 1 || fitsAnArray(all, task)
                ? stream(all, rows, computation)
                : inBuckets(all, rows, computation);
    }

    private RowReader inBuckets(Pile all, RowReader own, Computation computation) {
        Task task = computation.task();
        var intoBuckets = new Shuffler(
                new Routing.ByKey(new Partitioning.ByHash(1), Routing.ByKey.bucketsEach((double) all.rows(), 1)), null);
        Pile everywhere = intoBuckets.regroup(computation.own(all.read(task)), computation.own(new Scope()), task);
        var windows = computation.own(
                new Windows(own, Math.max(MIN_WINDOW_ROWS, WINDOW_PER_SMALL_ROW * all.rows()), computation.memory()));
        Scope ofWindow = computation.own(new Scope());
        return computation.own(RowReader.concat(() -> {
            ofWindow.close();
            if (!windows.startNext()) {
                return null;
            }
            List<Pile> sides = List.of(everywhere, intoBuckets.regroup(windows, ofWindow, task));
            return new Join(kind).join(Sides.alike(small == 0 ? sides : sides.reversed()), ofWindow, computation);
        }));
    }

    private boolean fitsAnArray(Pile all, Task task) {
        return limit.blocks(all) == 1
                && task.oncePerStage(this, Boolean.class, () -> DenseKeys.fillTheirRange(all, limit, task));
    }

    private RowReader stream(Pile all, RowReader own, Computation computation) {
        var stretches = computation.own(new UniformPairs(own, Pairs.key(all.shape()), computation.memory()));
        Scope ofStretch = computation.own(new Scope());
        return computation.own(RowReader.concat(() -> {
            ofStretch.close();
            Shape shape = stretches.nextShape();
            if (shape == null) {
                return null;
            }
            JoinTable table = ofStretch.add(
                    new JoinTable(Pairs.key(shape), computation.task().kernels()));
            Pile build = all.as(Pairs.of(Pairs.key(shape), Pairs.value(all.shape())));
            var probe = new SlabJoin.Probe(shape, Long.MAX_VALUE, stretches::borrowed);
            return new SlabJoin(kind, small, build, limit, probe, table, computation);
        }));
    }

    @Override
    public @Nullable Shape shape(List<@Nullable Shape> inputs) {
        return new Join(kind).shape(inputs);
    }

    @Override
    public double roughRows(double[] inputs) {
        return new Join(kind).roughRows(inputs);
    }

    @Override
    public String describe() {
        return "broadcast " + kind.description() + " of";
    }
}
