package dev.colonnade.internal.io.parquet;

import dev.colonnade.internal.column.DataType;
import dev.colonnade.internal.io.BadValueException;
import dev.colonnade.internal.io.Words;
import java.time.Instant;

/// Brings the ways that files count time to microseconds or nanoseconds.
final class Timestamps {
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long MICROS_PER_DAY = SECONDS_PER_DAY * 1_000_000;
    private static final long NANOS_PER_DAY = MICROS_PER_DAY * 1_000;
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    private Timestamps() {}

    /// How many ticks of `type` make one of `stored`.
    static long factor(StoredType stored, DataType type) {
        int scale = type == DataType.TIMESTAMP ? StoredType.MICROS : StoredType.NANOS;
        long factor = Math.powExact(10L, scale - stored.scale());
        return stored.kind() == StoredType.Kind.DATE ? SECONDS_PER_DAY * factor : factor;
    }

    static Instant toInstant(long ticks, StoredType stored) {
        long perSecond = Math.powExact(10L, stored.scale());
        return Instant.ofEpochSecond(ticks / perSecond, ticks % perSecond * (1_000_000_000 / perSecond));
    }

    static long scale(long ticks, long factor) {
        try {
            return Math.multiplyExact(ticks, factor);
        } catch (ArithmeticException _) {
            throw outOfRange();
        }
    }

    /// An INT96 is the nanosecond of the day in eight bytes, and the Julian day in four.
    static long ofInt96(byte[] bytes, int at, DataType type) {
        long nanos = Words.at(bytes, at);
        long day = (Words.at(bytes, at + Integer.BYTES) >> Integer.SIZE) - JULIAN_DAY_OF_1970;
        if (type == DataType.TIMESTAMP) {
            if (nanos % 1_000 != 0) {
                throw new BadValueException("is finer than a microsecond. Write the column as INT64 nanoseconds.");
            }
            // Only Spark's files come here. Its own sum wraps around for far dates, and wrapping back restores them.
            return day * MICROS_PER_DAY + nanos / 1_000;
        }
        try {
            return Math.addExact(scale(day, NANOS_PER_DAY), nanos);
        } catch (ArithmeticException _) {
            throw outOfRange();
        }
    }

    private static BadValueException outOfRange() {
        return new BadValueException("is too far from 1970. Where any file has nanoseconds, times reach only from "
                + "1677 to 2262: write the column as microseconds.");
    }
}
