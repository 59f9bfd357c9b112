package dev.colonnade.internal.shape;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.column.ObjectColumnBuilder;
import dev.colonnade.internal.column.StringColumnBuilder;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.shape.Shape.Scalar;
import dev.colonnade.internal.shape.Shape.Struct;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Takes the elements of one batch apart, from left to right. Nothing is allocated off the heap before [#finish], so
/// the batch can still be cut short once the size of its text is known.
///
/// Each position is first checked against the shape that it had so far, and widened for the values that do not fit,
/// so a late surprise costs nothing at the other positions.
final class ColumnWriter {
    private final int count;
    private final MemoryBudget memory;
    private final List<IntFunction<Column>> columns = new ArrayList<>();
    private final List<@Nullable Object[]> texts = new ArrayList<>();

    ColumnWriter(int count, MemoryBudget memory) {
        this.count = count;
        this.memory = memory;
    }

    /// Adds a column that is made from its number of rows.
    void add(IntFunction<Column> column) {
        columns.add(column);
    }

    /// Adds the column that says which rows have a struct.
    void addPresence(boolean @Nullable [] absent) {
        add(rows -> presence(absent, rows));
    }

    /// Writes the values at one position, and returns the shape that they have, which is `expected` or wider.
    ///
    /// @param absent the rows that lie under a null, or null if none does. Their values are null, and do not count.
    Shape write(Shape expected, @Nullable Object[] values, boolean @Nullable [] absent, Nesting nesting) {
        if (expected.equals(Shape.OBJECT)) {
            // It holds anything, so the objects need not be fetched from memory.
            writeScalar(Shape.OBJECT, values, null);
            return expected;
        }
        Shape shape = widen(expected, values, absent, nesting);
        boolean[] nulls = shape.nullable() ? nulls(values) : absent;
        if (shape instanceof Struct struct) {
            return writeStruct(struct, values, nulls, nesting);
        }
        writeScalar((Scalar) shape, values, nulls);
        return shape;
    }

    /// Likewise for values that are in the arrays of the [Outline] of `expected`.
    Shape writeOutlined(Shape expected, Iterator<Object> arrays, Nesting nesting) {
        if (!(Outline.of(expected) instanceof Outline.Composed)) {
            return writeArray(expected, arrays.next(), null, nesting);
        }
        List<Shape> fields = new ArrayList<>(((Struct) expected).fields());
        fields.replaceAll(field -> writeOutlined(field, arrays, nesting.inside(fields.size())));
        return new Struct(expected.javaClass(), fields, false);
    }

    /// @param array of objects or of primitives
    private Shape writeArray(Shape expected, Object array, boolean @Nullable [] absent, Nesting nesting) {
        if (array instanceof Object[] objects) {
            return write(expected, objects, absent, nesting);
        }
        add(rows -> PrimitiveArrays.toColumn(((Scalar) expected).type(), array, rows, memory));
        return expected;
    }

    private Shape widen(Shape expected, @Nullable Object[] values, boolean @Nullable [] absent, Nesting nesting) {
        Shape shape = expected;
        for (int row = misfit(shape, values, absent, 0); row < count; row = misfit(shape, values, absent, row + 1)) {
            shape = Shapes.union(shape, Shapes.ofObject(values[row], nesting));
        }
        return shape;
    }

    /// The first row from `from` whose value the top of `shape` cannot hold, or `count`.
    private int misfit(Shape shape, @Nullable Object[] values, boolean @Nullable [] absent, int from) {
        Class<?> type = shape.javaClass();
        boolean nullable = shape.nullable();
        DataType timeForm = shape instanceof Scalar scalar && Times.isTime(type) ? scalar.type() : null;
        for (int row = from; row < count; row++) {
            Object value = values[row];
            if (value == null) {
                if (!nullable && (absent == null || !absent[row])) {
                    return row;
                }
            } else if (value.getClass() != type) {
                if (type != Object.class && Shapes.classOf(value) != type) {
                    return row;
                }
            } else if (timeForm != null && !Times.fits(timeForm, value)) {
                return row;
            }
        }
        return count;
    }

    private boolean @Nullable [] nulls(@Nullable Object[] values) {
        boolean[] nulls = new boolean[count];
        boolean any = false;
        for (int row = 0; row < count; row++) {
            nulls[row] = values[row] == null;
            any |= nulls[row];
        }
        return any ? nulls : null;
    }

    private FixedColumn presence(boolean @Nullable [] absent, int rows) {
        boolean[] present = new boolean[rows];
        for (int row = 0; row < rows; row++) {
            present[row] = absent == null || !absent[row];
        }
        return PrimitiveArrays.toColumn(DataType.BOOLEAN, present, rows, memory);
    }

    private Struct writeStruct(Struct struct, @Nullable Object[] values, boolean @Nullable [] nulls, Nesting nesting) {
        if (struct.nullable()) {
            addPresence(nulls);
        }
        Class<?> type = struct.javaClass();
        List<Shape> fields = new ArrayList<>(struct.fields());
        Object[] arrays = type == Tuple.class ? tupleFields(fields.size(), values) : fields(type, values);
        for (int index = 0; index < fields.size(); index++) {
            fields.set(index, writeArray(fields.get(index), arrays[index], nulls, nesting.inside(fields.size())));
        }
        return new Struct(type, fields, struct.nullable());
    }

    /// An array of values for each field of the structs.
    private Object[] fields(Class<?> type, @Nullable Object[] structs) {
        if (type == Optional.class) {
            return new Object[] {contents(structs)};
        }
        return type.isRecord() ? RecordType.of(type).loops().read(structs, count) : Times.fields(structs, count);
    }

    private Object[] tupleFields(int width, @Nullable Object[] tuples) {
        @Nullable Object[][] fields = new Object[width][count];
        for (int row = 0; row < count; row++) {
            for (int field = 0; field < width && tuples[row] instanceof Tuple tuple; field++) {
                fields[field][row] = tuple.get(field);
            }
        }
        return fields;
    }

    private @Nullable Object[] contents(@Nullable Object[] optionals) {
        @Nullable Object[] contents = new Object[count];
        for (int row = 0; row < count; row++) {
            contents[row] = optionals[row] instanceof Optional<?> optional ? optional.orElse(null) : null;
        }
        return contents;
    }

    private void writeScalar(Scalar scalar, @Nullable Object[] values, boolean @Nullable [] nulls) {
        if (scalar.type() == DataType.STRING) {
            texts.add(values);
        }
        if (nulls == null || !scalar.nullable() || scalar.type() == DataType.OBJECT) {
            add(rows -> column(scalar, values, rows));
            return;
        }
        add(rows -> {
            try (Column column = column(scalar, values, rows);
                    FixedColumn present = presence(nulls, rows)) {
                return column.withValidity(present);
            }
        });
    }

    private Column column(Scalar scalar, @Nullable Object[] values, int rows) {
        return switch (scalar.type()) {
            case OBJECT -> ObjectColumnBuilder.copyOf(values, rows, memory);
            case STRING -> strings(values, rows);
            default -> Boxes.unboxAll(scalar, values, rows, memory);
        };
    }

    private Column strings(@Nullable Object[] values, int rows) {
        try (var builder = new StringColumnBuilder(rows, memory)) {
            for (int row = 0; row < rows; row++) {
                builder.append(values[row] instanceof String text ? text : "");
            }
            return builder.build();
        }
    }

    /// How many of the first rows have at most `limit` characters of text between them. It is at least one.
    int rowsWithin(long limit) {
        long total = 0;
        for (@Nullable Object[] strings : texts) {
            for (int row = 0; row < count; row++) {
                total += length(strings[row]);
            }
        }
        int rows = count;
        while (total > limit && rows > 1) {
            rows--;
            for (@Nullable Object[] strings : texts) {
                total -= length(strings[rows]);
            }
        }
        return rows;
    }

    private static int length(@Nullable Object value) {
        return value instanceof String text ? text.length() : 0;
    }

    /// The columns of the first `rows` rows.
    Batch finish(int rows) {
        return Batch.generate(rows, columns.size(), index -> columns.get(index).apply(rows));
    }
}
