package dev.colonnade.internal.kernels.group;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.StringInterner;
import dev.colonnade.internal.expr.Value;
import dev.colonnade.internal.kernels.KernelContext;
import dev.colonnade.internal.shape.Shape;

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
            index.add(coded, ids);
        }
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
