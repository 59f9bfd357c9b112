package dev.colonnade.internal.io.csv;

/// Counts the days to a date without making a `LocalDate`, which would cost more than parsing it.
final class Days {
    static final int INVALID = Integer.MIN_VALUE;

    /// The days of a year before each month and after the last, and then the same for a leap year.
    private static final int[] BEFORE_MONTH = {
        0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365,
        0, 31, 60, 91, 121, 152, 182, 213, 244, 274, 305, 335, 366
    };
    private static final int LEAP_MONTHS = 13;
    private static final int FROM_YEAR_0_TO_1970 = 719_528;
    private static final int[] YEAR_STARTS = yearStarts();

    private Days() {}

    private static int[] yearStarts() {
        int[] starts = new int[10_001];
        for (int year = 0; year < starts.length; year++) {
            starts[year] = 365 * year + (year + 3) / 4 - (year + 99) / 100 + (year + 399) / 400 - FROM_YEAR_0_TO_1970;
        }
        return starts;
    }

    /// The epoch day of a date in the years 0 to 9999, or [#INVALID] if the calendar has no such day.
    static int since1970(int year, int month, int day) {
        if (month < 1 || month > 12 || day < 1) {
            return INVALID;
        }
        int start = YEAR_STARTS[year];
        int next = LEAP_MONTHS * (YEAR_STARTS[year + 1] - start - 365) + month;
        int ofYear = BEFORE_MONTH[next - 1] + day;
        return ofYear > BEFORE_MONTH[next] ? INVALID : start + ofYear - 1;
    }
}
