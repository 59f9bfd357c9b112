package dev.colonnade.internal.io.csv;

/// What comes before the fraction of a number. The other of point and comma then groups thousands.
public enum DecimalMark {
    POINT,
    COMMA,
    /// No value has told, and so `1,234` is ambiguous, but `1.234` has a fraction as in most files.
    PROBABLY_POINT,
    /// No value has told, and both `1,234` and `1.234` are ambiguous.
    UNKNOWN
}
