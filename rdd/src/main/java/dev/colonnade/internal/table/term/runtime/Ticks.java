package dev.colonnade.internal.table.term.runtime;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.schema.ColumnType;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/// Timestamps as they are stored: microseconds or nanoseconds since 1970 began in UTC.
public final class Ticks {
    public static final long SECONDS_PER_DAY = 86_400;

    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private Ticks() {}

    public static long perSecond(ColumnType type) {
        return type.shape().type() == DataType.TIMESTAMP_NANOS ? NANOS_PER_SECOND : 1_000_000;
    }

    /// @throws ArithmeticException if the type does not reach that far
    public static long of(ColumnType type, Instant time) {
        long perSecond = perSecond(type);
        // The earliest second starts before the earliest tick.
        long borrowed = time.getEpochSecond() < 0 ? 1 : 0;
        return Math.addExact(
                Math.multiplyExact(time.getEpochSecond() + borrowed, perSecond),
                time.getNano() / (NANOS_PER_SECOND / perSecond) - borrowed * perSecond);
    }

    static LocalDateTime toDateTime(ColumnType type, long ticks) {
        long perSecond = perSecond(type);
        int nanos = (int) (Math.floorMod(ticks, perSecond) * (NANOS_PER_SECOND / perSecond));
        return LocalDateTime.ofEpochSecond(Math.floorDiv(ticks, perSecond), nanos, ZoneOffset.UTC);
    }
}
