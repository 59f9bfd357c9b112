package dev.colonnade;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.operator.CustomRun;
import dev.colonnade.internal.pipeline.ObjectReader;
import dev.colonnade.internal.plan.Untyped;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/// One partition of a [CustomRdd] or a [CustomBatchRdd] being computed. It is for the task's thread, until that
/// partition ends.
public final class Split {
    private final CustomRun run;
    private final List<Dataset<?>> parents;

    /// A parent's partition, which is computed as it is read. It frees its memory when `hasNext` gives false, so it
    /// needs closing only to free that sooner than the split ends.
    public interface Input<T extends @Nullable Object> extends Iterator<T>, AutoCloseable {
        @Override
        void close();
    }

    Split(CustomRun run, List<Dataset<?>> parents) {
        this.run = run;
        this.parents = parents;
    }

    /// The partition's number, from 0.
    public int partition() {
        return run.partition();
    }

    /// The parent's partition of the same number.
    public <T extends @Nullable Object> Input<T> read(Dataset<T> parent) {
        return read(parent, partition());
    }

    /// Any partition of a parent. If computing it fails, so does the task, even if the exception is caught.
    ///
    /// @throws IllegalArgumentException if the dataset was not given to the constructor, or has no such partition
    public <T extends @Nullable Object> Input<T> read(Dataset<T> parent, int partition) {
        int input = parents.indexOf(parent);
        if (input < 0) {
            throw new IllegalArgumentException(
                    "A custom dataset can read only its parents. Pass this one to the constructor of its superclass.");
        }
        if (partition < 0 || partition >= parent.getNumPartitions()) {
            throw new IllegalArgumentException(
                    "The parent has no partition " + partition + ": it has " + parent.getNumPartitions());
        }
        ObjectReader elements = run.read(input, partition);
        return new Input<T>() {
            @Override
            public boolean hasNext() {
                return elements.hasNext();
            }

            @Override
            public T next() {
                return Untyped.cast(elements.next());
            }

            @Override
            public void close() {
                elements.close();
            }
        };
    }

    /// The names of the components that the job uses, in their declared order. The others may have any value, or in an
    /// Arrow batch no vector.
    ///
    /// @param recordClass the class of the dataset's elements
    public Set<String> neededColumns(Class<? extends Record> recordClass) {
        return run.neededComponents(recordClass);
    }

    /// For Arrow vectors, under the context's memory limit. They must not outlive the split.
    public BufferAllocator allocator() {
        return run.allocator();
    }

    /// Has `resource` closed when the partition ends, fails or is abandoned, and returns it.
    public <R extends AutoCloseable> R closeOnCompletion(R resource) {
        run.closeAtTheEnd(requireNonNull(resource));
        return resource;
    }
}
