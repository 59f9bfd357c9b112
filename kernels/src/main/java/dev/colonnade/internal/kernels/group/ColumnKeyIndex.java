package dev.colonnade.internal.kernels.group;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.StringInterner;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.shape.Shape;
import java.util.Arrays;

/// For keys that are equal exactly when their columns are.
final class ColumnKeyIndex implements KeyIndex {
    private final StringCodes strings;
    private final HashIndex index;

    ColumnKeyIndex(Shape shape, KernelContext context) {
        strings = new StringCodes(Value.read(shape), shape.columnTypes().size(), context.memory());
        index = new HashIndex(Fields.ofKey(strings.codedKey()), context);
    }

    @Override
    public int size() {
        return index.size();
    }

    @Override
    public void reserve(int keys) {
        index.reserve(keys);
    }

    @Override
    public void add(Batch keys, int[] ids) {
        try (Batch coded = strings.withCodes(keys, StringInterner::encode)) {
            if (isOneKey(coded)) {
                try (Batch first = coded.slice(0, 1)) {
                    index.add(first, ids);
                }
                Arrays.fill(ids, 1, coded.rows(), ids[0]);
            } else {
                index.add(coded, ids);
            }
        }
    }

    /// As it often is after a shuffle of few keys.
    private static boolean isOneKey(Batch keys) {
        return keys.rows() > 1
                && keys.columns().stream()
                        .allMatch(column -> column instanceof FixedColumn fixed && fixed.isConstant());
    }

    @Override
    public void find(Batch keys, int[] ids) {
        try (Batch coded = strings.withCodes(keys, StringInterner::find)) {
            index.find(coded, ids);
        }
    }

    @Override
    public void clear() {
        index.clear();
        strings.close();
    }

    @Override
    public void close() {
        index.close();
        strings.close();
    }
}
