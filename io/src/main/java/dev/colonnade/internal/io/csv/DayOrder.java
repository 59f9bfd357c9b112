package dev.colonnade.internal.io.csv;

/// How to read a date such as `01/02/2024`.
public enum DayOrder {
    DAY_FIRST,
    MONTH_FIRST,
    UNKNOWN
}
