package dev.colonnade.internal.arrow;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.memory.Scope;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Someone else's vectors as a table's batches, which lie in the vectors' buffers wherever the layouts agree.
public final class ImportedVectors implements Resource {
    private final DictionaryProvider dictionaries;
    private final MemoryBudget memory;
    private final List<Field> fields = new ArrayList<>();
    private final List<Batch> batches = new ArrayList<>();

    public ImportedVectors(Schema schema, DictionaryProvider dictionaries, MemoryBudget memory) {
        this.dictionaries = dictionaries;
        this.memory = memory;
        for (var field : schema.getFields()) {
            fields.add(new Field(Objects.requireNonNullElse(field.getName(), ""), type(field), field.isNullable()));
        }
    }

    private ColumnType type(org.apache.arrow.vector.types.pojo.Field field) {
        if (field.getDictionary() == null) {
            return ArrowTypes.columnType(field);
        }
        Dictionary dictionary = dictionaries.lookup(field.getDictionary().getId());
        return dictionary == null
                ? new ColumnType.Unsupported("DICTIONARY")
                : ArrowTypes.columnType(dictionary.getVector().getField());
    }

    /// A field is nullable if it says so or has a null.
    public List<Field> fields() {
        return List.copyOf(fields);
    }

    /// Borrowed. A column of an unsupported type is unread.
    public List<Batch> batches() {
        return List.copyOf(batches);
    }

    /// Checks the vectors, and keeps a reference to each buffer that a column lies in.
    ///
    /// @throws IllegalArgumentException if one is malformed
    public void add(VectorSchemaRoot root) {
        try (var scope = new Scope()) {
            List<@Nullable ArrayReader> arrays = new ArrayList<>();
            for (int index = 0; index < fields.size(); index++) {
                boolean isSupported = !(fields.get(index).type() instanceof ColumnType.Unsupported);
                arrays.add(isSupported ? reader(root.getVector(index), scope) : null);
            }
            new VectorBatches(arrays, root.getRowCount(), memory).forEach(this::keep);
        }
    }

    private ArrayReader reader(FieldVector vector, Scope scope) {
        var encoding = vector.getField().getDictionary();
        ArrowDictionary dictionary = encoding == null
                ? null
                : scope.add(
                        ArrowDictionary.of(dictionaries.lookup(encoding.getId()).getVector(), memory));
        return new ArrayReader(ArrayData.of(vector, scope.add(new Lease())), dictionary, memory);
    }

    private void keep(Batch batch) {
        batches.add(batch.share());
        for (int index = 0; index < batch.width(); index++) {
            Column column = batch.column(index);
            if (column != Column.UNREAD) {
                // Like a cache's, it is read again, so no operator may write to it.
                column.markCached();
            }
            if (column.mayHaveNulls()) {
                fields.set(index, fields.get(index).orNull());
            }
        }
    }

    @Override
    public void close() {
        batches.forEach(Batch::close);
        batches.clear();
    }
}
