package dev.colonnade.internal.table.aggregate;

import dev.colonnade.internal.schema.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;

/// What aggregates do to the decimals that are objects, so that their states need hold none.
final class WideDecimals {
    static final int LIMBS = 4;

    static final Helper LIMB = Helper.of(WideDecimals.class, "limb");
    static final Helper OF_LIMBS = Helper.of(WideDecimals.class, "ofLimbs");
    static final Helper IS_TOO_LONG = Helper.of(WideDecimals.class, "isTooLong");

    static final Helper TO_TEXT = Helper.of(WideDecimals.class, "toText");
    static final Helper OF_TEXT = Helper.of(WideDecimals.class, "ofText");

    /// Makes every value positive, and as long as every other.
    private static final BigInteger OFFSET =
            BigInteger.TEN.pow(ColumnType.Decimal.MAX_PRECISION).shiftLeft(1);

    private WideDecimals() {}

    /// See [ExactSum].
    static long limb(BigDecimal value, int index) {
        int bits = value.unscaledValue().abs().shiftRight(Integer.SIZE * index).intValue();
        return value.signum() * Integer.toUnsignedLong(bits);
    }

    static BigDecimal ofLimbs(long first, long second, long third, long fourth, int scale) {
        BigInteger total = BigInteger.ZERO;
        for (long limb : new long[] {fourth, third, second, first}) {
            total = total.shiftLeft(Integer.SIZE).add(BigInteger.valueOf(limb));
        }
        return new BigDecimal(total, scale);
    }

    static boolean isTooLong(BigDecimal value) {
        return value.precision() > ColumnType.Decimal.MAX_PRECISION;
    }

    /// Digits that are in the order of the values.
    static String toText(BigDecimal value) {
        return value.unscaledValue().add(OFFSET).toString();
    }

    static BigDecimal ofText(String text, int scale) {
        return new BigDecimal(new BigInteger(text).subtract(OFFSET), scale);
    }
}
