package dev.colonnade.internal.kernels.group;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.shape.Shape;

/// Numbers distinct keys from 0, in order of arrival. Keys are equal as by `equals`. For one thread.
///
/// Batches are borrowed, have the columns of the keys' shape, and at most [Batch#MAX_ROWS] rows.
public interface KeyIndex extends Resource {
    /// An index that is off the heap if [Aggregator#canGroup] the keys.
    static KeyIndex of(Shape key, KernelContext context) {
        if (key instanceof Shape.Scalar scalar && scalar.type() == DataType.STRING) {
            return new StringKeyIndex(context.memory());
        }
        return Aggregator.canGroup(key) ? new ColumnKeyIndex(key, context.onCpu()) : new ObjectKeyIndex(key);
    }

    int size();

    /// Says that about so many keys will be there in all.
    void reserve(int keys);

    /// Writes each row's number to `ids`, new keys included.
    void add(Batch keys, int[] ids);

    /// Writes each row's number to `ids`, or -1 if its key has not been added.
    void find(Batch keys, int[] ids);

    /// Forgets the keys, but not the code that was prepared for them.
    void clear();
}
