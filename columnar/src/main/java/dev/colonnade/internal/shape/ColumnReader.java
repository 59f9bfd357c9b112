package dev.colonnade.internal.shape;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DictionaryColumn;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.ObjectColumn;
import dev.colonnade.internal.column.StringColumn;
import dev.colonnade.internal.memory.Bitmaps;
import dev.colonnade.internal.shape.Shape.Scalar;
import dev.colonnade.internal.shape.Shape.Struct;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/// Reads the columns of one batch, from left to right.
///
/// An `absent` array marks the rows that lie under a null, and is itself null if none does. What the columns hold
/// there is arbitrary, so no object is ever made of it.
final class ColumnReader {
    static final IntPredicate ALL = _ -> true;

    private final List<Column> columns;
    private final int count;
    private int next;
    private final DecodedEntries entries;
    private final Map<Class<?>, Object> blanks = new HashMap<>();

    ColumnReader(Batch batch, DecodedEntries entries) {
        this.columns = batch.columns();
        this.count = batch.rows();
        this.entries = entries;
    }

    Column nextColumn() {
        return columns.get(next++);
    }

    /// The values at the next position.
    @Nullable
    Object[] read(Shape shape, boolean @Nullable [] absent) {
        return read(shape, ALL, absent);
    }

    /// @param isWanted which components of a record are read
    @Nullable
    Object[] read(Shape shape, IntPredicate isWanted, boolean @Nullable [] absent) {
        if (shape instanceof Struct struct) {
            boolean[] nulls = readPresence(struct, absent);
            if (struct.javaClass() == Optional.class) {
                return readOptionals(struct, nulls);
            }
            if (struct.javaClass() == Tuple.class) {
                return readTuples(struct, nulls);
            }
            return struct.javaClass().isRecord() ? readRecords(struct, isWanted, nulls) : readTimes(struct, nulls);
        }
        return readScalars((Scalar) shape, absent);
    }

    /// What makes the values at the next position, one at a time.
    RowMaker maker(Shape shape, IntPredicate isWanted) {
        List<Object> arrays = new ArrayList<>();
        Outline outline = open(shape, isWanted, arrays);
        return RowMaker.of(outline, arrays.toArray(), count);
    }

    /// Likewise, as a list.
    HeapRows defer(Shape shape) {
        List<Object> arrays = new ArrayList<>();
        Outline outline = open(shape, ALL, arrays);
        return outline.equals(Outline.Values.OBJECTS)
                ? new HeapRows((Object[]) arrays.getFirst())
                : new HeapRows(RowMaker.of(outline, arrays.toArray(), count));
    }

    /// Adds the arrays of the next position, and returns how its values are made of them.
    ///
    /// @param isWanted which components of a record are read
    private Outline open(Shape shape, IntPredicate isWanted, List<Object> arrays) {
        if (shape instanceof Struct struct && Outline.canCompose(struct) && isNeverNull(struct)) {
            readPresence(struct, null);
            return openRecords(struct, isWanted, arrays);
        }
        if (shape instanceof Scalar scalar && Outline.valuesOf(scalar).type().isPrimitive()) {
            return openPrimitives(scalar, arrays);
        }
        if (shape instanceof Scalar
                && isNeverNull(shape)
                && columns.get(next) instanceof DictionaryColumn strings
                && strings.entries().length() <= count) {
            skip(shape);
            arrays.add(entries.all(strings.entries()));
            arrays.add(strings.codeArray());
            return new Outline.Coded();
        }
        arrays.add(read(shape, isWanted, null));
        return Outline.Values.OBJECTS;
    }

    private Outline openPrimitives(Scalar scalar, List<Object> arrays) {
        Outline.Values values = Outline.valuesOf(scalar);
        Column column = nextColumn();
        boolean[] nulls = scalar.nullable() && column.mayHaveNulls() ? absentOrUnset(null, column.validity()) : null;
        if (nulls != null) {
            arrays.add(nulls);
        }
        arrays.add(PrimitiveArrays.toArray(column));
        return nulls == null ? values : new Outline.OrNull(values.type());
    }

    private boolean isNeverNull(Shape shape) {
        if (!shape.nullable()) {
            return true;
        }
        Column column = columns.get(next);
        return shape instanceof Struct
                ? isFull(((FixedColumn) column).values())
                : !column.mayHaveNulls() || isFull(column.validity());
    }

    private boolean isFull(long bitmap) {
        return Bitmaps.count(bitmap, count) == count;
    }

    private Outline openRecords(Struct struct, IntPredicate isWanted, List<Object> arrays) {
        RecordType type = RecordType.of(struct.javaClass());
        List<Outline> components = new ArrayList<>();
        for (int index = 0; index < struct.fields().size(); index++) {
            Shape field = struct.fields().get(index);
            if (isWanted.test(index)) {
                components.add(open(type.erased(index).isPrimitive() ? field.withNullable(false) : field, ALL, arrays));
            } else {
                skip(field);
                components.add(new Outline.Blank());
            }
        }
        return new Outline.Composed(struct.javaClass(), components);
    }

    private void skip(Shape shape) {
        next += shape.columnTypes().size();
    }

    /// The rows that are absent for the struct's fields.
    boolean @Nullable [] readPresence(Struct struct, boolean @Nullable [] absent) {
        return struct.nullable() ? absentOrUnset(absent, ((FixedColumn) nextColumn()).values()) : absent;
    }

    private boolean @Nullable [] absentOrUnset(boolean @Nullable [] absent, long bitmap) {
        if (isFull(bitmap)) {
            return absent;
        }
        boolean[] flags = PrimitiveArrays.unpack(bitmap, count);
        for (int row = 0; row < count; row++) {
            flags[row] = !flags[row] || (absent != null && absent[row]);
        }
        return flags;
    }

    private @Nullable Object[] readRecords(Struct struct, IntPredicate isWanted, boolean @Nullable [] absent) {
        RecordType type = RecordType.of(struct.javaClass());
        Object[] components = new Object[struct.fields().size()];
        for (int index = 0; index < components.length; index++) {
            Class<?> declared = type.erased(index);
            Shape field = struct.fields().get(index);
            if (isWanted.test(index)) {
                components[index] =
                        declared.isPrimitive() ? PrimitiveArrays.toArray(nextColumn()) : read(field, absent);
            } else {
                skip(field);
                components[index] = blanks.computeIfAbsent(declared, element -> Array.newInstance(element, count));
            }
        }
        return type.loops().build(components, count, absent);
    }

    private @Nullable Object[] readTuples(Struct struct, boolean @Nullable [] absent) {
        List<@Nullable Object[]> fields = new ArrayList<>();
        struct.fields().forEach(field -> fields.add(read(field, absent)));
        @Nullable Object[] tuples = new Object[count];
        for (int row = 0; row < count; row++) {
            if (absent == null || !absent[row]) {
                @Nullable Object[] values = new Object[fields.size()];
                for (int field = 0; field < values.length; field++) {
                    values[field] = fields.get(field)[row];
                }
                tuples[row] = new Tuple(values);
            }
        }
        return tuples;
    }

    private @Nullable Object[] readOptionals(Struct struct, boolean @Nullable [] absent) {
        @Nullable Object[] values = read(struct.fields().getFirst(), absent);
        for (int row = 0; row < count; row++) {
            if (absent == null || !absent[row]) {
                values[row] = Optional.ofNullable(values[row]);
            }
        }
        return values;
    }

    private @Nullable Object[] readTimes(Struct struct, boolean @Nullable [] absent) {
        long[] wholes = (long[]) PrimitiveArrays.toArray(nextColumn());
        int[] nanos = struct.fields().size() > 1 ? (int[]) PrimitiveArrays.toArray(nextColumn()) : new int[count];
        @Nullable Object[] times = new Object[count];
        for (int row = 0; row < count; row++) {
            if (absent == null || !absent[row]) {
                times[row] = Times.of(struct.javaClass(), wholes[row], nanos[row]);
            }
        }
        return times;
    }

    private @Nullable Object[] readScalars(Scalar scalar, boolean @Nullable [] absent) {
        Column column = nextColumn();
        if (Shapes.isAllNull(scalar)) {
            return new Object[count];
        }
        boolean[] nulls =
                scalar.nullable() && column.mayHaveNulls() ? absentOrUnset(absent, column.validity()) : absent;
        if (scalar.type().isFixed()) {
            return Boxes.boxAll(scalar, column, nulls);
        }
        if (column instanceof DictionaryColumn dictionary) {
            return entries.decode(dictionary, nulls);
        }
        if (column instanceof StringColumn strings) {
            return PlainStrings.decode(strings, nulls);
        }
        if (nulls == null && column instanceof ObjectColumn all) {
            return all.toArray();
        }
        @Nullable Object[] objects = new Object[count];
        for (int row = 0; row < count; row++) {
            if (nulls == null || !nulls[row]) {
                objects[row] = column.object(row);
            }
        }
        return objects;
    }
}
