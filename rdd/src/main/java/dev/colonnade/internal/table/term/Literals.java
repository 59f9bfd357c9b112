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

import dev.colonnade.internal.expr.Bits;
import dev.colonnade.internal.expr.Expr;
import dev.colonnade.internal.expr.Exprs;
import dev.colonnade.internal.expr.Type;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.schema.ColumnType.Decimal;
import dev.colonnade.internal.table.term.runtime.BigDecimals;
import dev.colonnade.internal.table.term.runtime.Ticks;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/// Literals as parameters, so that queries that differ only in them share a kernel.
final class Literals {
    private Literals() {}

    static Typed typed(@Nullable Object value) {
        return switch (value) {
            case null -> Typed.absent(INTEGER);
            case Boolean truth -> of(BOOLEAN, truth ? 1 : 0);
            case Byte number -> of(TINYINT, number);
            case Short number -> of(SMALLINT, number);
            case Integer number -> of(INTEGER, number);
            case Long number -> of(BIGINT, number);
            case Float number -> of(FLOAT, Bits.of(number));
            case Double number -> of(DOUBLE, Bits.of(number));
            case BigDecimal number -> decimal(number);
            case String text -> new Typed(VARCHAR, text(text), Exprs.TRUE);
            case LocalDate date -> date(date);
            case LocalDateTime time -> timestamp(time.toInstant(ZoneOffset.UTC), TIMESTAMP, TIMESTAMP_NS);
            case Instant time -> timestamp(time, TIMESTAMPTZ, TIMESTAMPTZ_NS);
            default ->
                throw new QueryException("A " + value.getClass().getName() + " cannot be a literal. Use a boolean, a"
                        + " number, a String, a LocalDate, a LocalDateTime or an Instant.");
        };
    }

    static Expr text(String text) {
        return Exprs.objectParameter(Type.STRING, text);
    }

    static Expr object(Object value) {
        return Exprs.objectParameter(Type.OBJECT, value);
    }

    private static Typed of(ColumnType type, long bits) {
        return new Typed(type, Exprs.parameter(Types.computedAs(type), bits), Exprs.TRUE);
    }

    /// It has the digits that are written: 0.05 is a DECIMAL(3,2).
    private static Typed decimal(BigDecimal number) {
        int scale = Math.max(number.scale(), 0);
        long precision = Math.max((long) number.precision() - number.scale(), 1) + scale;
        if (precision > Decimal.MAX_PRECISION) {
            return typed(number.doubleValue());
        }
        var type = new Decimal((int) precision, scale);
        BigDecimal scaled = number.setScale(scale);
        return type.isWide() ? new Typed(type, object(scaled), Exprs.TRUE) : of(type, BigDecimals.unscaled(scaled));
    }

    private static Typed date(LocalDate date) {
        if (!Range.of(DATE).contains(date.toEpochDay())) {
            throw new QueryException(date + " is out of range for DATE.");
        }
        return of(DATE, date.toEpochDay());
    }

    private static Typed timestamp(Instant time, ColumnType inMicros, ColumnType inNanos) {
        ColumnType type = time.equals(time.truncatedTo(ChronoUnit.MICROS)) ? inMicros : inNanos;
        try {
            return of(type, Ticks.of(type, time));
        } catch (ArithmeticException _) {
            throw new QueryException(time + " is out of range for " + type + ".");
        }
    }
}
