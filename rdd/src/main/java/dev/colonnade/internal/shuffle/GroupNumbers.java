package dev.colonnade.internal.shuffle;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.kernels.group.KeyIndex;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.shape.Shape;
import org.jspecify.annotations.Nullable;

/// Numbers the keys of plain pairs from 0, in order of arrival.
public final class GroupNumbers implements Resource {
    /// About what the index takes for a key, beside the key itself.
    private static final int BYTES_PER_ENTRY = 24;

    private final int keyColumns;

    /// Null if the keys have no columns, and so are all the same.
    private final @Nullable KeyIndex index;

    private final int[] numbers = new int[Batch.MAX_ROWS];
    private long bytes;

    public GroupNumbers(Shape key, KernelContext context) {
        keyColumns = key.columnTypes().size();
        index = keyColumns == 0 ? null : KeyIndex.of(key, context);
    }

    /// The number of each row's key, in an array that the next call overwrites.
    ///
    /// @param pairs at most [Batch#MAX_ROWS]
    public int[] of(Batch pairs) {
        if (index != null && pairs.rows() > 0) {
            try (Batch keys = Batch.generate(
                    pairs.rows(), keyColumns, column -> pairs.column(column).share())) {
                int before = index.size();
                index.add(keys, numbers);
                if (index.size() > before) {
                    long each = BYTES_PER_ENTRY + 8L * keyColumns + keys.textBytes(0, keys.rows()) / keys.rows();
                    bytes += (index.size() - before) * each;
                }
            }
        }
        return numbers;
    }

    /// More than any number so far.
    public int count() {
        return index == null ? 1 : index.size();
    }

    /// About how much memory the keys take.
    public long bytes() {
        return bytes;
    }

    public void clear() {
        if (index != null) {
            index.clear();
        }
        bytes = 0;
    }

    @Override
    public void close() {
        if (index != null) {
            index.close();
        }
    }
}
