package dev.colonnade.internal.table.term;

import static dev.colonnade.internal.schema.ColumnType.Simple.BIGINT;
import static dev.colonnade.internal.schema.ColumnType.Simple.BOOLEAN;
import static dev.colonnade.internal.schema.ColumnType.Simple.DATE;
import static dev.colonnade.internal.schema.ColumnType.Simple.DOUBLE;
import static dev.colonnade.internal.schema.ColumnType.Simple.FLOAT;
import static dev.colonnade.internal.schema.ColumnType.Simple.INTEGER;
import static dev.colonnade.internal.schema.ColumnType.Simple.SMALLINT;
import static dev.colonnade.internal.schema.ColumnType.Simple.TIMESTAMP;
import static dev.colonnade.internal.schema.ColumnType.Simple.TIMESTAMPTZ;
import static dev.colonnade.internal.schema.ColumnType.Simple.TIMESTAMPTZ_NS;
import static dev.colonnade.internal.schema.ColumnType.Simple.TIMESTAMP_NS;
import static dev.colonnade.internal.schema.ColumnType.Simple.TINYINT;
import static dev.colonnade.internal.schema.ColumnType.Simple.VARCHAR;
import static java.util.stream.Collectors.joining;

import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.io.ColumnNames;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.ColumnType.Decimal;
import dev.colonnade.internal.schema.ColumnType.NumberList;
import dev.colonnade.internal.schema.ColumnType.Simple;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// How SQL's types are named, and which of them go together.
public final class Types {
    private static final List<ColumnType> INTEGERS = List.of(TINYINT, SMALLINT, INTEGER, BIGINT);
    private static final Pattern NAME =
            Pattern.compile("([A-Z_0-9 ]+?) ?(?:\\( ?(\\d{1,9}) ?(?:, ?(\\d{1,9}) ?)?\\))?( WITH(?:OUT)? TIME ZONE)?");
    private static final Decimal DEFAULT_DECIMAL = new Decimal(18, 3);

    private Types() {}

    /// The type that both convert to.
    ///
    /// @throws QueryException if there is none
    public static ColumnType common(ColumnType a, ColumnType b) {
        ColumnType common = commonOrNull(a, b);
        if (common == null) {
            throw new TypeMismatchException(
                    "The types " + a + " and " + b + " do not go together. Use CAST to make them alike.");
        }
        return common;
    }

    static @Nullable ColumnType commonOrNull(ColumnType a, ColumnType b) {
        if (a.equals(b)) {
            return a;
        }
        if (isTime(a) && isTime(b)) {
            return timestamp(isZoned(a) || isZoned(b), hasNanos(a) || hasNanos(b));
        }
        if ((a == BOOLEAN || isInteger(a)) && (b == BOOLEAN || isInteger(b))) {
            return INTEGERS.get(Math.max(INTEGERS.indexOf(a), INTEGERS.indexOf(b)));
        }
        if (!isNumber(a) || !isNumber(b)) {
            return null;
        }
        if (isReal(a) || isReal(b)) {
            return a == DOUBLE || b == DOUBLE ? DOUBLE : FLOAT;
        }
        return commonDecimal(a, b);
    }

    /// Where 38 digits are too few, two decimals give up digits after the point. An integer takes none away.
    private static Decimal commonDecimal(ColumnType a, ColumnType b) {
        int whole = Math.max(wholeDigits(a), wholeDigits(b));
        int scale = Math.max(scale(a), scale(b));
        int precision = Math.min(whole + scale, Decimal.MAX_PRECISION);
        return new Decimal(precision, isInteger(a) || isInteger(b) ? scale : precision - whole);
    }

    /// The type that SQL calls `sql`.
    ///
    /// @throws QueryException if there is none
    public static ColumnType parse(String sql) {
        String name = sql.strip().toUpperCase(Locale.ROOT).replaceAll("\\s+", " ");
        boolean isList = name.endsWith("[]");
        Matcher parts =
                NAME.matcher(isList ? name.substring(0, name.length() - 2).strip() : name);
        ColumnType type = parts.matches() ? named(parts) : null;
        if (isList) {
            type = type instanceof Simple element && isNumber(element) ? new NumberList(element) : null;
        }
        if (type == null) {
            throw new QueryException("There is no type " + ColumnNames.quote(sql) + ". The types are "
                    + Stream.of(Simple.values()).map(Simple::name).collect(joining(", ")) + " and DECIMAL(p,s).");
        }
        return type;
    }

    private static @Nullable ColumnType named(Matcher parts) {
        int size = parts.group(2) == null ? -1 : Integer.parseInt(parts.group(2));
        return switch (parts.group(1)) {
            case "BOOLEAN", "BOOL", "LOGICAL" -> BOOLEAN;
            case "TINYINT", "INT1" -> TINYINT;
            case "SMALLINT", "INT2", "INT16", "SHORT" -> SMALLINT;
            case "INTEGER", "INT", "INT4", "INT32", "SIGNED" -> INTEGER;
            case "BIGINT", "INT8", "INT64", "LONG" -> BIGINT;
            case "FLOAT", "FLOAT4", "REAL" -> size > Float.PRECISION ? DOUBLE : FLOAT;
            case "DOUBLE", "DOUBLE PRECISION", "FLOAT8" -> DOUBLE;
            case "DECIMAL", "NUMERIC", "DEC" -> size < 0 ? DEFAULT_DECIMAL : decimal(size, parts.group(3));
            case "VARCHAR", "TEXT", "STRING", "CHAR", "BPCHAR", "NVARCHAR", "CHARACTER", "CHARACTER VARYING" -> VARCHAR;
            case "DATE" -> DATE;
            case "TIMESTAMP", "DATETIME", "TIMESTAMP_US" ->
                timestamp(" WITH TIME ZONE".equals(parts.group(4)), size > 6);
            case "TIMESTAMP_NS" -> TIMESTAMP_NS;
            case "TIMESTAMPTZ" -> TIMESTAMPTZ;
            case "TIMESTAMPTZ_NS" -> TIMESTAMPTZ_NS;
            default -> null;
        };
    }

    private static Decimal decimal(int precision, @Nullable String scale) {
        try {
            return new Decimal(precision, scale == null ? 0 : Integer.parseInt(scale));
        } catch (IllegalArgumentException e) {
            throw new QueryException(e.getMessage() + ".");
        }
    }

    static ColumnType timestamp(boolean zoned, boolean nanos) {
        if (zoned) {
            return nanos ? TIMESTAMPTZ_NS : TIMESTAMPTZ;
        }
        return nanos ? TIMESTAMP_NS : TIMESTAMP;
    }

    public static Type computedAs(ColumnType type) {
        return Type.of(type.shape().type());
    }

    public static boolean isInteger(ColumnType type) {
        return INTEGERS.contains(type);
    }

    public static boolean isReal(ColumnType type) {
        return type == FLOAT || type == DOUBLE;
    }

    static boolean isExact(ColumnType type) {
        return isInteger(type) || type instanceof Decimal;
    }

    public static boolean isNumber(ColumnType type) {
        return isExact(type) || isReal(type);
    }

    public static boolean isWide(ColumnType type) {
        return type instanceof Decimal decimal && decimal.isWide();
    }

    public static boolean isTime(ColumnType type) {
        return type == DATE || type == TIMESTAMP || type == TIMESTAMP_NS || isZoned(type);
    }

    static boolean isZoned(ColumnType type) {
        return type == TIMESTAMPTZ || type == TIMESTAMPTZ_NS;
    }

    private static boolean hasNanos(ColumnType type) {
        return type == TIMESTAMP_NS || type == TIMESTAMPTZ_NS;
    }

    /// The digits after the point of an exact type.
    public static int scale(ColumnType type) {
        return type instanceof Decimal decimal ? decimal.scale() : 0;
    }

    /// The digits before the point of an exact type.
    static int wholeDigits(ColumnType type) {
        return type instanceof Decimal decimal
                ? decimal.precision() - decimal.scale()
                : Long.toString(Range.of(type).max()).length();
    }
}
