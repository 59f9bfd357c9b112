package dev.colonnade.internal.shape;

import dev.colonnade.internal.column.Batch;
import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.shape.Shape.Scalar;
import dev.colonnade.internal.shape.Shape.Struct;
import org.jspecify.annotations.Nullable;

/// Moves one batch to another shape. The columns that the two shapes have in common are shared, and only the
/// positions that differ go through objects.
final class Conversion {
    private final ColumnReader reader;
    private final ColumnWriter writer;

    Conversion(Batch source, ColumnWriter writer) {
        this.reader = new ColumnReader(source, new DecodedEntries());
        this.writer = writer;
    }

    void convert(Shape source, Shape target, boolean @Nullable [] absent) {
        boolean compatible = source.javaClass() == target.javaClass() && (target.nullable() || !source.nullable());
        if (compatible && source instanceof Struct from && target instanceof Struct to) {
            convertFields(from, to, absent);
        } else if (source instanceof Scalar from
                && target instanceof Scalar to
                && from.withNullable(to.nullable()).equals(to)) {
            shareColumn(from, to, absent);
        } else {
            Shape written = writer.write(target, reader.read(source, absent), absent, Nesting.TOP);
            if (!written.equals(target)) {
                throw misfit(source, target);
            }
        }
    }

    private void convertFields(Struct source, Struct target, boolean @Nullable [] absent) {
        boolean[] nulls = reader.readPresence(source, absent);
        if (target.nullable()) {
            writer.addPresence(nulls);
        }
        for (int index = 0; index < source.fields().size(); index++) {
            convert(source.fields().get(index), target.fields().get(index), nulls);
        }
    }

    private void shareColumn(Scalar source, Scalar target, boolean @Nullable [] absent) {
        Column column = reader.nextColumn();
        if (source.nullable() && !target.nullable() && hasNull(column, absent)) {
            throw misfit(source, target);
        }
        writer.add(_ -> source.nullable() && target.nullable() ? column.share() : column.withoutValidity());
    }

    private static boolean hasNull(Column column, boolean @Nullable [] absent) {
        for (int row = 0; column.mayHaveNulls() && row < column.length(); row++) {
            if (column.isNull(row) && (absent == null || !absent[row])) {
                return true;
            }
        }
        return false;
    }

    private static IllegalArgumentException misfit(Shape source, Shape target) {
        return new IllegalArgumentException(target + " cannot hold these elements of " + source);
    }
}
