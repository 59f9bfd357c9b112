package dev.colonnade.internal.shape;

import static java.util.Objects.requireNonNull;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.Gather;
import dev.colonnade.internal.memory.MemoryBudget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/// Turns columns into objects, for one thread.
public final class Decoder {
    private static final int MAX_SHARED_STRINGS = 1 << 16;
    private static final int MAX_COPIED_BYTES = 64;

    private final DecodedEntries entries = new DecodedEntries();

    /// The elements of `rows`, in order.
    public @Nullable Object[] decode(Rows rows) {
        return new ColumnReader(rows.batch(), entries).read(rows.shape(), null);
    }

    /// The same elements, each made only when it is asked for if there are many. `rows` may be closed meanwhile.
    ///
    /// @param components the only ones that are read of a record, or null for all. The others are zero or null, and
    ///     their columns may be unread.
    public Iterator<@Nullable Object> iterate(Rows rows, @Nullable BitSet components, MemoryBudget memory) {
        var read = new BitSet();
        read.set(0, rows.batch().width());
        if (components != null) {
            read.and(((Shape.Struct) rows.shape()).columnsOf(components));
        }
        try (Batch batch = Batch.generate(
                rows.count(),
                rows.batch().width(),
                index -> read.get(index) ? nearby(rows.batch().column(index), memory) : Column.UNREAD)) {
            var reader = new ColumnReader(batch, entries);
            IntPredicate isWanted = components == null ? ColumnReader.ALL : components::get;
            return batch.rows() <= RecordLoops.REFLECTED_ROWS
                    ? Arrays.asList(reader.read(rows.shape(), isWanted, null)).iterator()
                    : reader.maker(rows.shape(), isWanted);
        }
    }

    /// The same elements in a list that needs no closing, and that may make one anew each time it is asked for.
    public HeapRows defer(Rows rows) {
        return defer(rows.shape(), new ColumnReader(rows.batch(), entries), rows.count());
    }

    /// Likewise for a reader that looks at each element and keeps few.
    public HeapRows deferForOneUse(Rows rows, MemoryBudget memory) {
        try (var near = new Rows(rows.shape(), rows.batch().map(rows.count(), column -> nearby(column, memory)))) {
            return defer(near);
        }
    }

    /// Like [#defer], for each field of structs that are never null.
    public List<List<@Nullable Object>> deferFields(Rows rows) {
        var reader = new ColumnReader(rows.batch(), entries);
        List<List<@Nullable Object>> fields = new ArrayList<>();
        ((Shape.Struct) rows.shape()).fields().forEach(field -> fields.add(defer(field, reader, rows.count())));
        return fields;
    }

    private static HeapRows defer(Shape shape, ColumnReader reader, int count) {
        return count <= RecordLoops.REFLECTED_ROWS ? new HeapRows(reader.read(shape, null)) : reader.defer(shape);
    }

    /// Making a string anew is quicker than fetching a shared one that is not in the cache.
    private static Column nearby(Column column, MemoryBudget memory) {
        return column instanceof DictionaryColumn coded
                        && coded.entries().length() > MAX_SHARED_STRINGS
                        && !coded.mayHaveNulls()
                        && coded.entries().longest() <= MAX_COPIED_BYTES
                ? Gather.rows(coded.entries(), coded.codeArray(), coded.length(), memory)
                : column.share();
    }

    /// The element that a fixed-width scalar's bits stand for.
    public static Object box(Shape.Scalar shape, long bits) {
        return Boxes.box(shape, bits);
    }

    /// The record, tuple, `Optional`, date or time with these fields.
    public static Object compose(Class<?> structClass, @Nullable Object[] fields) {
        if (structClass == Optional.class) {
            return Optional.ofNullable(fields[0]);
        }
        if (structClass == Tuple.class) {
            return new Tuple(fields);
        }
        if (structClass.isRecord()) {
            return RecordType.of(structClass).construct(fields);
        }
        int nanos = fields.length > 1 ? (Integer) requireNonNull(fields[1]) : 0;
        return Times.of(structClass, (Long) requireNonNull(fields[0]), nanos);
    }
}
