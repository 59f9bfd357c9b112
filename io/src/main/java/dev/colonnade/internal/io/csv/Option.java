package dev.colonnade.internal.io.csv;

/// How messages name a setting, so that both a programmer and a user of the command line can find it.
enum Option {
    DELIMITER("withDelimiter", "--delimiter"),
    HEADER("withHeader", "--header"),
    SKIP_LINES("withSkipLines", "--skip-lines"),
    ENCODING("withEncoding", "--encoding"),
    DECIMAL_MARK("withDecimalMark", "--decimal-mark"),
    DATE_ORDER("withDateOrder", "--date-order"),
    NULLS("withNulls", "--null"),
    TYPE("withType", "--type"),
    SKIP_BAD_ROWS("withSkipBadRows", "--skip-bad-rows");

    private final String method;
    private final String flag;

    Option(String method, String flag) {
        this.method = method;
        this.flag = flag;
    }

    @Override
    public String toString() {
        return flag + " (CsvOptions." + method + ")";
    }
}
