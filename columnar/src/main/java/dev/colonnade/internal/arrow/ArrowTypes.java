package dev.colonnade.internal.arrow;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.ColumnType.Simple;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/// Arrow's types, as those of columns and of tables.
public final class ArrowTypes {
    private static final List<Integer> DECIMAL_BITS = List.of(32, 64, 128, 256);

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

    /// What a table makes of a field's values. Where a vector holds codes, pass the field of its dictionary.
    public static ColumnType columnType(Field field) {
        return switch (field.getType()) {
            case ArrowType.Null _ -> ColumnType.Unsupported.UNTYPED;
            case ArrowType.Bool _ -> Simple.BOOLEAN;
            case ArrowType.Int integer -> ColumnType.integerOf(integer.getBitWidth(), integer.getIsSigned());
            case ArrowType.FloatingPoint floating ->
                floating.getPrecision() == FloatingPointPrecision.DOUBLE ? Simple.DOUBLE : Simple.FLOAT;
            case ArrowType.Decimal decimal
            when DECIMAL_BITS.contains(decimal.getBitWidth()) ->
                ColumnType.decimalOf(decimal.getPrecision(), decimal.getScale());
            case ArrowType.Utf8 _, ArrowType.LargeUtf8 _, ArrowType.Utf8View _ -> Simple.VARCHAR;
            case ArrowType.Date _ -> Simple.DATE;
            case ArrowType.Timestamp timestamp ->
                ColumnType.timestampOf(
                        timestamp.getTimezone() != null
                                && !timestamp.getTimezone().isEmpty(),
                        timestamp.getUnit() == TimeUnit.NANOSECOND);
            case ArrowType.List _, ArrowType.LargeList _, ArrowType.FixedSizeList _ -> {
                Field element = field.getChildren().getFirst();
                yield ColumnType.listOf(
                        element.getDictionary() == null
                                ? columnType(element)
                                : new ColumnType.Unsupported("DICTIONARY"));
            }
            case ArrowType.Binary _, ArrowType.LargeBinary _, ArrowType.BinaryView _, ArrowType.FixedSizeBinary _ ->
                new ColumnType.Unsupported("BLOB");
            default ->
                new ColumnType.Unsupported(field.getType().getTypeID().name().toUpperCase(Locale.ROOT));
        };
    }

    /// How a table's columns are shown to Arrow.
    public static Schema schema(List<dev.colonnade.internal.schema.Field> fields) {
        return new Schema(fields.stream()
                .map(field -> field(field.name(), field.type(), field.nullable()))
                .toList());
    }

    private static Field field(String name, ColumnType type, boolean nullable) {
        ArrowType arrow = switch (type) {
            case Simple.TIMESTAMPTZ -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, "UTC");
            case Simple.TIMESTAMPTZ_NS -> new ArrowType.Timestamp(TimeUnit.NANOSECOND, "UTC");
            case Simple simple -> toArrow(simple.shape().type());
            case ColumnType.Decimal decimal -> new ArrowType.Decimal(decimal.precision(), decimal.scale(), 128);
            case ColumnType.NumberList _ -> ArrowType.List.INSTANCE;
            case ColumnType.Unsupported _ ->
                throw new IllegalArgumentException(
                        "The column \"" + name + "\" has the type " + type + ", which is not supported");
        };
        List<Field> children =
                type instanceof ColumnType.NumberList(var element) ? List.of(field("item", element, true)) : List.of();
        return new Field(name, new FieldType(nullable, arrow, null), children);
    }
}
