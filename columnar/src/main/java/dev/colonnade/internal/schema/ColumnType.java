package dev.colonnade.internal.schema;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.shape.Shape;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;

/// The type of a table's column. Each lies in one column, and prints as SQL names it.
public sealed interface ColumnType extends Serializable {

    /// The type of a file's list of such elements, which is unsupported unless they are numbers.
    static ColumnType listOf(ColumnType element) {
        return element instanceof Simple simple && simple.isNumber()
                ? new NumberList(simple)
                : new Unsupported(element + "[]");
    }

    /// The type of a file's decimals, which is unsupported if no [Decimal] has such digits.
    static ColumnType decimalOf(int precision, int scale) {
        return precision < 1 || precision > Decimal.MAX_PRECISION || scale < 0 || scale > precision
                ? new Unsupported("DECIMAL(" + precision + "," + scale + ")")
                : new Decimal(precision, scale);
    }

    /// The narrowest type for a file's integers.
    static ColumnType integerOf(int bits, boolean signed) {
        return switch (signed ? bits : 2 * bits) {
            case 8 -> Simple.TINYINT;
            case 16 -> Simple.SMALLINT;
            case 32 -> Simple.INTEGER;
            case 64 -> Simple.BIGINT;
            default -> bits == 64 ? new Decimal(20, 0) : new Unsupported("INT" + bits);
        };
    }

    static Simple timestampOf(boolean zoned, boolean nanos) {
        if (zoned) {
            return nanos ? Simple.TIMESTAMPTZ_NS : Simple.TIMESTAMPTZ;
        }
        return nanos ? Simple.TIMESTAMP_NS : Simple.TIMESTAMP;
    }

    /// How values are stored, when none is null.
    Shape.Scalar shape();

    /// The object that users get for a stored value, as [dev.colonnade.internal.shape.Decoder] gives it.
    default Object toJava(Object stored) {
        return stored;
    }

    enum Simple implements ColumnType {
        BOOLEAN(DataType.BOOLEAN, Boolean.class),
        TINYINT(DataType.BYTE, Byte.class),
        SMALLINT(DataType.SHORT, Short.class),
        INTEGER(DataType.INT, Integer.class),
        BIGINT(DataType.LONG, Long.class),
        FLOAT(DataType.FLOAT, Float.class),
        DOUBLE(DataType.DOUBLE, Double.class),
        VARCHAR(DataType.STRING, String.class),
        DATE(DataType.DATE, LocalDate.class),
        TIMESTAMP(DataType.TIMESTAMP, LocalDateTime.class),
        TIMESTAMP_NS(DataType.TIMESTAMP_NANOS, LocalDateTime.class),
        /// A point in time. Its date and hour are those in UTC.
        TIMESTAMPTZ(DataType.TIMESTAMP, Instant.class),
        TIMESTAMPTZ_NS(DataType.TIMESTAMP_NANOS, Instant.class);

        private final DataType storage;
        private final Class<?> javaClass;

        Simple(DataType storage, Class<?> javaClass) {
            this.storage = storage;
            this.javaClass = javaClass;
        }

        public boolean isNumber() {
            return Number.class.isAssignableFrom(javaClass);
        }

        /// The box of a number, from its bits as [DataType] describes them.
        public Object box(long bits) {
            return switch (this) {
                case TINYINT -> (byte) bits;
                case SMALLINT -> (short) bits;
                case INTEGER -> (int) bits;
                case FLOAT -> Float.intBitsToFloat((int) bits);
                case DOUBLE -> Double.longBitsToDouble(bits);
                default -> bits;
            };
        }

        @Override
        public Shape.Scalar shape() {
            return new Shape.Scalar(storage, javaClass, false);
        }
    }

    /// An exact number with `scale` digits after the point. A narrow one is stored as a `long` without the point,
    /// and a wide one as a `BigDecimal` of that scale, on the heap.
    record Decimal(int precision, int scale) implements ColumnType {
        public static final int MAX_NARROW_PRECISION = 18;
        public static final int MAX_PRECISION = 38;

        public Decimal {
            if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
                throw new IllegalArgumentException("There is no DECIMAL(" + precision + "," + scale
                        + "): it has 1 to 38 digits, and up to that many after the point");
            }
        }

        public boolean isWide() {
            return precision > MAX_NARROW_PRECISION;
        }

        @Override
        public Shape.Scalar shape() {
            return isWide() ? Shape.OBJECT.withNullable(false) : Simple.BIGINT.shape();
        }

        @Override
        public Object toJava(Object stored) {
            return isWide() ? stored : BigDecimal.valueOf((Long) stored, scale);
        }

        @Override
        public String toString() {
            return "DECIMAL(" + precision + "," + scale + ")";
        }
    }

    /// Stored as an unmodifiable `List` of the element's boxes, any of which may be null, on the heap.
    record NumberList(Simple element) implements ColumnType {
        @Override
        public Shape.Scalar shape() {
            return Shape.OBJECT.withNullable(false);
        }

        @Override
        public String toString() {
            return element + "[]";
        }
    }

    /// A file's column that cannot be read. It is an error only for a query that uses it.
    ///
    /// @param name the file's type, such as `MAP` or `TIME`
    record Unsupported(String name) implements ColumnType {
        /// A file's column of nothing but nulls, whose writer knew no type for it. No table has one.
        public static final Unsupported UNTYPED = new Unsupported("NULL");

        @Override
        public Shape.Scalar shape() {
            return Shape.OBJECT.withNullable(false);
        }

        @Override
        public String toString() {
            return name;
        }
    }
}
