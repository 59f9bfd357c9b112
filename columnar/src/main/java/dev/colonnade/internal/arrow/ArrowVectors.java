package dev.colonnade.internal.arrow;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.ColumnBuilder;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.NarrowInts;
import dev.colonnade.internal.column.SequenceColumn;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.memory.Bitmaps;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.memory.OffHeap;
import dev.colonnade.internal.memory.Resource;
import dev.colonnade.internal.memory.Scope;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/// Shows columns to Arrow without a copy, and copies Arrow's vectors into columns.
///
/// A view holds its column until the view is closed, and must not be written to: see [WritableVectors]. Only a
/// sequence, which has no memory, is written out first. A string with half of a surrogate pair shows as [Utf8] stores
/// it, which a strict reader refuses.
public final class ArrowVectors {
    private ArrowVectors() {}

    /// A batch as vectors, and the dictionaries that they refer to.
    public record View(VectorSchemaRoot root, MapDictionaryProvider dictionaries, ArrowMemory memory)
            implements Resource {
        @Override
        public void close() {
            root.close();
            dictionaries.close();
            memory.close();
        }
    }

    public static View view(Batch batch, List<String> names, MemoryBudget budget) {
        try (var scope = new Scope()) {
            ArrowMemory memory = scope.add(new ArrowMemory(budget));
            var dictionaries = new MapDictionaryProvider();
            List<FieldVector> vectors = new ArrayList<>();
            for (int index = 0; index < batch.width(); index++) {
                vectors.add(view(batch.column(index), names.get(index), dictionaries, memory));
            }
            return scope.handOver(new View(root(vectors, batch.rows()), dictionaries, memory));
        }
    }

    static VectorSchemaRoot root(List<FieldVector> vectors, int rows) {
        return new VectorSchemaRoot(vectors.stream().map(FieldVector::getField).toList(), vectors, rows);
    }

    /// A dictionary column shows as its codes, and its entries go into `dictionaries`.
    ///
    /// @throws IllegalArgumentException for a column of objects
    static FieldVector view(Column column, String name, MapDictionaryProvider dictionaries, ArrowMemory memory) {
        FieldType plain = FieldType.nullable(ArrowTypes.toArrow(column.type()));
        if (!(column instanceof DictionaryColumn dictionary)) {
            return vector(column, name, plain, memory);
        }
        long id = dictionaries.getDictionaryIds().stream().max(Long::compare).orElse(-1L) + 1;
        var encoding = new DictionaryEncoding(id, false, null);
        dictionaries.put(new Dictionary(vector(dictionary.entries(), name, plain, memory), encoding));
        try (FixedColumn codes = NarrowInts.widened(dictionary.codes(), memory.budget())) {
            return vector(codes, name, new FieldType(true, encoding.getIndexType(), encoding), memory);
        }
    }

    /// A vector over the column's values or text. Its validity and offsets are its own.
    static FieldVector vector(Column column, String name, FieldType type, ArrowMemory memory) {

        List<ArrowBuf> buffers = buffers(column, memory);
        FieldVector vector = new Field(name, type, null).createVector(memory.allocator());
        vector.loadFieldBuffers(new ArrowFieldNode(column.length(), nullCount(column)), buffers);
        buffers.forEach(ArrowBuf::close);
        return vector;
    }

    static int nullCount(Column column) {
        return column.mayHaveNulls() ? column.length() - Bitmaps.count(column.validity(), column.length()) : 0;
    }

    /// Which rows are not null, as a boolean column.
    static FixedColumn presence(Column column, MemoryBudget memory) {
        var present = FixedColumn.allocate(DataType.BOOLEAN, column.length(), memory);
        if (column.mayHaveNulls()) {
            OffHeap.copy(column.validity(), present.values(), present.bytes());
        } else {
            OffHeap.fill(present.values(), present.bytes(), (byte) -1);
        }
        return present;
    }

    static Column copy(Column column, MemoryBudget memory) {
        try (var builder = ColumnBuilder.of(column.type(), column.length(), memory)) {
            builder.append(column, 0, column.length());
            return builder.build();
        }
    }

    static List<ArrowBuf> buffers(Column column, ArrowMemory memory) {
        ArrowBuf validity = lendValues(presence(column, memory.budget()), memory);
        if (column instanceof StringColumn strings) {
            int first = strings.offset(0);
            var offsets = FixedColumn.allocate(DataType.INT, strings.length() + 1, memory.budget());
            StringColumn.copyOffsets(strings.offsets(), offsets.values(), offsets.length(), -first);
            return List.of(
                    validity,
                    lendValues(offsets, memory),
                    memory.lend(strings, strings.address(0), strings.offset(strings.length()) - first));
        }
        Column values = column instanceof SequenceColumn ? copy(column, memory.budget()) : column.share();
        return List.of(validity, lendValues((FixedColumn) values, memory));
    }

    /// Takes over the column.
    static ArrowBuf lendValues(FixedColumn column, ArrowMemory memory) {
        try (column) {
            return memory.lend(column, column.values(), column.bytes());
        }
    }

    /// @throws IllegalArgumentException as [#read(FieldVector, DictionaryProvider, MemoryBudget)] does, or if the
    ///     vectors differ in length
    public static Batch read(VectorSchemaRoot root, DictionaryProvider dictionaries, MemoryBudget memory) {
        return Batch.generate(root.getRowCount(), root.getFieldVectors().size(), index -> {
            FieldVector vector = root.getVector(index);
            ArrayData.of(vector, null).requireLength(root.getRowCount());
            return read(vector, dictionaries, memory);
        });
    }

    /// A column that shares nothing with the vector. A dictionary may repeat entries and hold nulls.
    ///
    /// @throws IllegalArgumentException if no column has the vector's type, or an offset or a code is out of range
    static Column read(FieldVector vector, DictionaryProvider dictionaries, MemoryBudget memory) {
        DictionaryEncoding encoding = vector.getField().getDictionary();
        if (encoding == null) {
            return ArrayReader.copying(vector, null, memory).readAll();
        }
        Dictionary values = dictionaries.lookup(encoding.getId());
        if (values == null
                || !ArrowType.Utf8.INSTANCE.equals(values.getVectorType())
                || !encoding.getIndexType().equals(vector.getField().getType())) {
            throw ArrayData.of(vector, null).invalid("is not made of integer codes into a dictionary of strings");
        }
        try (var dictionary = ArrowDictionary.of(values.getVector(), memory)) {
            return ArrayReader.copying(vector, dictionary, memory).readAll();
        }
    }
}
