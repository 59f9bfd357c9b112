package dev.colonnade.internal.schema;

import dev.colonnade.internal.shape.Shape;
import dev.colonnade.internal.shape.Tuple;
import java.io.Serializable;
import java.util.List;

/// A table's column.
public record Field(String name, ColumnType type, boolean nullable) implements Serializable {
    public Shape.Scalar shape() {
        return type.shape().withNullable(nullable);
    }

    public Field named(String other) {
        return new Field(other, type, nullable);
    }

    public Field orNull() {
        return new Field(name, type, true);
    }

    /// The shape of rows that have these columns.
    public static Shape.Struct rowShape(List<Field> fields) {
        return Tuple.shape(fields.stream().<Shape>map(Field::shape).toList());
    }
}
