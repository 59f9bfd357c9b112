package dev.colonnade.internal.operator;

import dev.colonnade.Pair;
import dev.colonnade.Quadruple;
import dev.colonnade.Triple;
import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.kernels.group.KeyIndex;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.RowReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Operator;
import dev.colonnade.internal.plan.Pairs;
import dev.colonnade.internal.plan.Task;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shuffle.Pile;
import dev.colonnade.internal.shuffle.Slabs;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Gives each key with its values from each input: one `Iterable` for one input, and a tuple of them for more.
///
/// Keys are matched in columns. The values become objects, a slab at a time.
public record CoGroup(int inputs) implements Operator {
    private static final List<Class<?>> TUPLES = List.of(Pair.class, Triple.class, Quadruple.class);
    private static final Shape GROUP = Shape.OBJECT.withNullable(false);

    /// Objects take several times the bytes of their columns, and every task wants its share of the heap.
    private static final long MAX_HEAP_SLAB_BYTES = Runtime.getRuntime().maxMemory() / 128;

    @Override
    public Elements open(Computation computation) {
        Task task = computation.task();
        List<Pile> sides = Sides.of(computation, inputs);
        Shape key = Pairs.key(sides.getFirst().shape());
        KeyIndex index = computation.own(KeyIndex.of(key, task.kernels()));
        Slabs slabs = Slabs.byHash(sides, piles -> bytes(piles) <= TableLimit.SLAB.bytes(), task);
        return computation.own(slabs).flatMap(slab -> {
            boolean spills = slab.isIndivisible()
                    && bytes(slab.piles())
                            > Math.min(MAX_HEAP_SLAB_BYTES, task.memory().workingBytes());
            try (var groups = new Groups(key, index, spills, task)) {
                slab.piles().forEach(pile -> groups.addSide(inputs == 1 ? pile : pile.withoutLargeDictionaries()));
                try (Batch grouped = groups.finish()) {
                    return RowReader.of(shape(key), grouped.slices());
                }
            }
        });
    }

    private static long bytes(List<Pile> piles) {
        return piles.stream().mapToLong(Pile::bytes).sum();
    }

    private Shape shape(Shape key) {
        return Pairs.of(
                key,
                inputs == 1
                        ? GROUP
                        : new Shape.Struct(TUPLES.get(inputs - 2), Collections.nCopies(inputs, GROUP), false));
    }

    @Override
    public @Nullable Shape shape(List<@Nullable Shape> shapes) {
        Shape first = shapes.getFirst();
        return first == null ? null : shape(Pairs.key(first));
    }

    @Override
    public double roughRows(double[] rows) {
        return Arrays.stream(rows).sum();
    }

    @Override
    public String describe() {
        return inputs == 1 ? "group by key" : "cogroup of";
    }
}
