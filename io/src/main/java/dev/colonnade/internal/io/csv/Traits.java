package dev.colonnade.internal.io.csv;

import dev.colonnade.internal.schema.ColumnType;

/// What the text of values shows, as bits of an `int`. Those of a column are the union of those of its values, and
/// decide its type.
final class Traits {
    static final int BOOLEAN = 1;
    static final int INTEGER = 1 << 1;
    /// An integer beyond 64 bits that a decimal can hold.
    static final int HUGE = 1 << 2;

    static final int FRACTION = 1 << 3;
    static final int DATE = 1 << 4;
    static final int TIME = 1 << 5;
    static final int ZONE = 1 << 6;
    static final int NANOS = 1 << 7;
    /// A number that would lose something as one, such as `00501`.
    static final int DIGITS = 1 << 8;
    /// Two capitals, as in the code of a country.
    static final int CAPITALS = 1 << 9;

    static final int TEXT = 1 << 10;

    static final int POINT = 1 << 11;
    static final int COMMA = 1 << 12;
    /// As in `1.234`, which is a fraction or an integer.
    static final int LONE_POINT = 1 << 13;
    /// As in `1,234`.
    static final int LONE_COMMA = 1 << 14;

    static final int DAY_FIRST = 1 << 15;
    static final int MONTH_FIRST = 1 << 16;
    /// As in `01/02/2024`.
    static final int EITHER_ORDER = 1 << 17;
    /// A value contradicts the mark or the order of an earlier one.
    static final int CONFLICT = 1 << 18;

    static final int BARE = 1 << 19;
    /// In quotes, though it holds no delimiter.
    static final int QUOTED = 1 << 20;

    static final int NUMBERS = INTEGER | HUGE | FRACTION | LONE_POINT | LONE_COMMA | DIGITS;
    static final int TIMES = DATE | TIME | ZONE | NANOS;
    static final int WORDS = TEXT | CAPITALS;
    static final int VALUES = BOOLEAN | NUMBERS | TIMES | WORDS;
    static final int MARKS = POINT | COMMA;
    static final int ORDERS = DAY_FIRST | MONTH_FIRST;

    private static final ColumnType HUGE_INTEGER = new ColumnType.Decimal(ColumnType.Decimal.MAX_PRECISION, 0);

    private Traits() {}

    static boolean any(int traits, int wanted) {
        return (traits & wanted) != 0;
    }

    /// The traits of some values and of later ones. The first mark and the first order stand.
    static int then(int earlier, int later) {
        int settled = (any(earlier, MARKS) ? MARKS : 0) | (any(earlier, ORDERS) ? ORDERS : 0);
        int contrary = later & settled & ~earlier;
        return earlier | (contrary == 0 ? later : (later & ~contrary) | CONFLICT);
    }

    /// The narrowest type for values whose marks have been read, so that none is a lone one.
    static ColumnType type(int traits) {
        int values = traits & VALUES;
        if (values == 0 || any(traits, CONFLICT)) {
            return ColumnType.Simple.VARCHAR;
        }
        if (!any(values, ~TIMES)) {
            return timeType(values);
        }
        return switch (values) {
            case BOOLEAN -> ColumnType.Simple.BOOLEAN;
            case INTEGER -> ColumnType.Simple.BIGINT;
            case FRACTION, FRACTION | INTEGER -> ColumnType.Simple.DOUBLE;
            case HUGE, HUGE | INTEGER -> HUGE_INTEGER;
            default -> ColumnType.Simple.VARCHAR;
        };
    }

    private static ColumnType timeType(int values) {
        if (any(values, ZONE)) {
            return any(values, NANOS) ? ColumnType.Simple.TIMESTAMPTZ_NS : ColumnType.Simple.TIMESTAMPTZ;
        }
        if (any(values, NANOS)) {
            return ColumnType.Simple.TIMESTAMP_NS;
        }
        return any(values, TIME) ? ColumnType.Simple.TIMESTAMP : ColumnType.Simple.DATE;
    }

    /// Replaces lone marks by what they mean.
    static int read(int traits, DecimalMark mark) {
        int grouping = switch (mark) {
            case POINT -> LONE_COMMA;
            case COMMA -> LONE_POINT;
            case PROBABLY_POINT, UNKNOWN -> 0;
        };
        int lone = traits & (LONE_POINT | LONE_COMMA);
        return (traits & ~lone) | (any(lone, grouping) ? INTEGER : 0) | (any(lone, ~grouping) ? FRACTION : 0);
    }

    /// The traits that further values may have without changing how a column is read.
    static int harmless(int traits, DecimalMark mark, DayOrder order) {
        int marks = switch (mark) {
            case POINT -> POINT | LONE_POINT | LONE_COMMA;
            case COMMA -> COMMA | LONE_POINT | LONE_COMMA;
            case PROBABLY_POINT -> POINT | LONE_POINT;
            case UNKNOWN -> 0;
        };
        int harmless = switch (order) {
            case DAY_FIRST -> DAY_FIRST | EITHER_ORDER;
            case MONTH_FIRST -> MONTH_FIRST | EITHER_ORDER;
            case UNKNOWN -> 0;
        };
        for (int left = (VALUES & ~(LONE_POINT | LONE_COMMA)) | marks; left != 0; left &= left - 1) {
            int trait = Integer.lowestOneBit(left);
            harmless |= type(traits | read(trait, mark)).equals(type(traits)) ? trait : 0;
        }
        return harmless;
    }
}
