package dev.colonnade;

import dev.colonnade.internal.operator.CustomRun;
import dev.colonnade.internal.pipeline.Elements;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/// A dataset of your own, which gives its elements one by one. It has every operator of [Rdd], and can add actions
/// with [#runJob].
///
/// ```java
/// final class Backwards<T> extends CustomRdd<T> {
///     private final Rdd<T> parent;
///
///     Backwards(Rdd<T> parent) {
///         super(parent.context(), parent);
///         this.parent = parent;
///     }
///
///     protected int partitions() {
///         return parent.getNumPartitions();
///     }
///
///     protected Iterator<T> compute(Split split) {
///         return split.read(parent, partitions() - 1 - split.partition());
///     }
/// }
/// ```
public abstract non-sealed class CustomRdd<T extends @Nullable Object> extends UserDefinedRdd<T> {
    /// @param parents the datasets that [#compute] may read. For a shuffle, give `pairs.partitionBy(partitioner)`.
    protected CustomRdd(Colonnade context, Dataset<?>... parents) {
        super(context, parents);
    }

    /// A partition's elements. It is called in a task, on several threads at once, and again whenever the partition is
    /// needed again, so it must give the same elements in the same order each time.
    protected abstract Iterator<T> compute(Split split) throws Exception;

    @Override
    final Elements open(CustomRun run, Split split) {
        return run.elements(() -> compute(split));
    }
}
