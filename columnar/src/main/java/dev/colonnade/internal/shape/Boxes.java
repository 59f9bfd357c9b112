package dev.colonnade.internal.shape;

import dev.colonnade.internal.column.Column;
import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.column.FixedColumn;
import dev.colonnade.internal.memory.MemoryBudget;
import dev.colonnade.internal.shape.Shape.Scalar;
import org.jspecify.annotations.Nullable;

/// Turns fixed-width scalars into objects and back. `Integer`, `Long` and `Double` have loops of their own, and the
/// rest go by way of their bits.
final class Boxes {
    private static final ClassValue<Object[]> ENUM_CONSTANTS = new ClassValue<>() {
        @Override
        protected Object[] computeValue(Class<?> type) {
            return type.getEnumConstants();
        }
    };

    private Boxes() {}

    static Object box(Scalar shape, long bits) {
        return switch (shape.type()) {
            case BOOLEAN -> bits != 0;
            case BYTE -> (byte) bits;
            case SHORT -> (short) bits;
            case CHAR -> (char) bits;
            case INT ->
                shape.javaClass() == Integer.class
                        ? (Object) (int) bits
                        : ENUM_CONSTANTS.get(shape.javaClass())[(int) bits];
            case LONG -> bits;
            case FLOAT -> Float.intBitsToFloat((int) bits);
            case DOUBLE -> Double.longBitsToDouble(bits);
            case DATE, TIMESTAMP, TIMESTAMP_NANOS -> Times.fromBits(shape, bits);
            case STRING, OBJECT -> throw new IllegalArgumentException(shape.type() + " values are not bits");
        };
    }

    @SuppressWarnings("EnumOrdinal") // An enum is stored by ordinal.
    private static long bits(DataType type, Object value) {
        return switch (type) {
            case BOOLEAN -> (Boolean) value ? 1 : 0;
            case CHAR -> (Character) value;
            case FLOAT -> Float.floatToRawIntBits((Float) value);
            case DATE, TIMESTAMP, TIMESTAMP_NANOS -> Times.bits(type, value);
            default -> value instanceof Enum<?> constant ? constant.ordinal() : ((Number) value).longValue();
        };
    }

    /// A column without validity, which holds zero for null.
    static FixedColumn unboxAll(Scalar shape, @Nullable Object[] values, int count, MemoryBudget memory) {
        DataType type = shape.type();
        if (shape.javaClass() == Integer.class) {
            return PrimitiveArrays.toColumn(type, ints(values, count), count, memory);
        }
        if (type == DataType.LONG || type == DataType.DOUBLE) {
            Object array = type == DataType.LONG ? longs(values, count) : doubles(values, count);
            return PrimitiveArrays.toColumn(type, array, count, memory);
        }
        var column = FixedColumn.allocate(type, count, memory);
        for (int row = 0; row < count; row++) {
            Object value = values[row];
            type.write(column.values(), row, value == null ? 0 : bits(type, value));
        }
        return column;
    }

    private static int[] ints(@Nullable Object[] values, int count) {
        int[] ints = new int[count];
        for (int row = 0; row < count; row++) {
            ints[row] = values[row] instanceof Integer value ? value : 0;
        }
        return ints;
    }

    private static long[] longs(@Nullable Object[] values, int count) {
        long[] longs = new long[count];
        for (int row = 0; row < count; row++) {
            longs[row] = values[row] instanceof Long value ? value : 0;
        }
        return longs;
    }

    private static double[] doubles(@Nullable Object[] values, int count) {
        double[] doubles = new double[count];
        for (int row = 0; row < count; row++) {
            doubles[row] = values[row] instanceof Double value ? value : 0;
        }
        return doubles;
    }

    /// The column's values as objects, and null for the rows that are `absent`.
    static @Nullable Object[] boxAll(Scalar shape, Column column, boolean @Nullable [] absent) {
        if (absent == null && shape.javaClass() == Integer.class) {
            return boxInts((int[]) PrimitiveArrays.toArray(column));
        }
        if (absent == null && shape.type() == DataType.LONG) {
            return boxLongs((long[]) PrimitiveArrays.toArray(column));
        }
        if (absent == null && shape.type() == DataType.DOUBLE) {
            return boxDoubles((double[]) PrimitiveArrays.toArray(column));
        }
        @Nullable Object[] objects = new Object[column.length()];
        for (int row = 0; row < objects.length; row++) {
            if (absent == null || !absent[row]) {
                objects[row] = box(shape, column.bits(row));
            }
        }
        return objects;
    }

    private static @Nullable Object[] boxInts(int[] values) {
        @Nullable Object[] boxes = new Object[values.length];
        for (int row = 0; row < values.length; row++) {
            boxes[row] = values[row];
        }
        return boxes;
    }

    private static @Nullable Object[] boxLongs(long[] values) {
        @Nullable Object[] boxes = new Object[values.length];
        for (int row = 0; row < values.length; row++) {
            boxes[row] = values[row];
        }
        return boxes;
    }

    private static @Nullable Object[] boxDoubles(double[] values) {
        @Nullable Object[] boxes = new Object[values.length];
        for (int row = 0; row < values.length; row++) {
            boxes[row] = values[row];
        }
        return boxes;
    }
}
