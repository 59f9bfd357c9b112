package dev.colonnade.cli.sql;

import dev.colonnade.Col;
import java.math.BigDecimal;
import java.math.BigInteger;

/// Numbers, with the types that DuckDB gives them.
final class Literals {
    private static final int MAX_DIGITS = 38;

    private Literals() {}

    /// An `INTEGER` or `BIGINT` if it is whole, a `DOUBLE` if it has an exponent or too many digits, or else a
    /// `DECIMAL`.
    static Col number(String text) {
        long digits = text.chars().filter(Character::isDigit).count();
        if (text.contains("e") || text.contains("E") || digits > MAX_DIGITS) {
            return Col.lit(Double.valueOf(text));
        }
        var exact = new BigDecimal(text);
        if (text.contains(".")) {
            return Col.lit(exact);
        }
        BigInteger whole = exact.toBigIntegerExact();
        if (whole.bitLength() < Integer.SIZE) {
            return Col.lit(whole.intValue());
        }
        return whole.bitLength() < Long.SIZE ? Col.lit(whole.longValue()) : Col.lit(exact);
    }
}
