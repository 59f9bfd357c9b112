package dev.colonnade.internal.table.term.runtime;

import java.math.BigDecimal;

/// What wide decimals need beyond the methods of [BigDecimal].
public final class BigDecimals {
    private BigDecimals() {}

    /// The digits without the point, for a value that has few enough.
    public static long unscaled(BigDecimal value) {
        return value.scaleByPowerOfTen(value.scale()).longValue();
    }

    /// @param unscaled a whole number
    public static BigDecimal ofUnscaled(double unscaled, int scale) {
        return new BigDecimal(unscaled).scaleByPowerOfTen(-scale);
    }

    /// @param a of the same scale as `b`, which the result has too
    public static BigDecimal remainder(BigDecimal a, BigDecimal b) {
        return new BigDecimal(a.unscaledValue().remainder(b.unscaledValue()), a.scale());
    }
}
