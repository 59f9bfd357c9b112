package dev.colonnade.internal.arrow;

import dev.colonnade.internal.column.DataType;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/// The Arrow types whose layout is that of a [DataType].
public final class ArrowTypes {
    private ArrowTypes() {}

    static ArrowType toArrow(DataType type) {
        return switch (type) {
            case BOOLEAN -> ArrowType.Bool.INSTANCE;
            case BYTE, SHORT, INT, LONG -> new ArrowType.Int(type.width() * Byte.SIZE, true);
            case CHAR -> new ArrowType.Int(Character.SIZE, false);
            case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
            case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
            case TIMESTAMP_NANOS -> new ArrowType.Timestamp(TimeUnit.NANOSECOND, null);
            case STRING -> ArrowType.Utf8.INSTANCE;
            case OBJECT -> throw new IllegalArgumentException("Arrow has no type for Java objects");
        };
    }

    /// The name of the vector class for a type, such as `Float8Vector`.
    public static String vectorName(DataType type, BufferAllocator allocator) {
        try (var empty = Field.nullable("", toArrow(type)).createVector(allocator)) {
            return empty.getClass().getSimpleName();
        }
    }

    /// Empty if no column can hold the field. A timestamp's zone is dropped, since it does not change what the
    /// numbers count.
    public static Optional<DataType> fromArrow(Field field) {
        ArrowType arrow = field.getType() instanceof ArrowType.Timestamp timestamp
                ? new ArrowType.Timestamp(timestamp.getUnit(), null)
                : field.getType();
        return Stream.of(DataType.values())
                .filter(type -> type != DataType.OBJECT && toArrow(type).equals(arrow))
                .findFirst();
    }
}
