package dev.colonnade.internal.source;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.pipeline.Elements;
import dev.colonnade.internal.pipeline.ListReader;
import dev.colonnade.internal.plan.Computation;
import dev.colonnade.internal.plan.Source;
import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Shapes;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A copy of a list, in consecutive slices.
public final class ListSource implements Source {
    /// The class of the JDK's immutable lists, which need no copy.
    private static final Class<?> IMMUTABLE = List.of().getClass();

    private final List<?> elements;
    private final int partitions;

    public ListSource(List<?> elements, int partitions) {
        this.elements = elements.getClass() == IMMUTABLE ? elements : Arrays.asList(elements.toArray());
        this.partitions = partitions;
    }

    @Override
    public int partitions() {
        return partitions;
    }

    @Override
    public @Nullable Shape shape(List<@Nullable Shape> inputs) {
        return elements.stream()
                .limit(Batch.MAX_ROWS)
                .map(Shapes::ofObject)
                .reduce(Shapes::union)
                .orElse(null);
    }

    private int boundary(int partition) {
        return (int) ((long) elements.size() * partition / partitions);
    }

    @Override
    public Elements open(Computation computation) {
        int partition = computation.partition();
        return new ListReader(elements, boundary(partition), boundary(partition + 1));
    }

    @Override
    public double roughRows(double[] inputs) {
        return elements.size();
    }

    @Override
    public String describe() {
        return "read list of " + elements.size() + " elements";
    }
}
