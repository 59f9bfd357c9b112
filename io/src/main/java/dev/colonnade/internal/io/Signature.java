package dev.colonnade.internal.io;

/// How files start that people mistake for UTF-8 text.
enum Signature {
    UTF_16(
            "(fffe|feff|0000feff|..00..00|00..00).*",
            "UTF-16 or UTF-32 text. Save it as UTF-8, or for CSV name its encoding with --encoding (CsvOptions.withEncoding)."),
    GZIP("1f8b.*", "compressed with gzip. Decompress it first, or for CSV and textFile end its name in .gz."),
    ZSTD("28b52ffd.*", "compressed with Zstandard. Decompress it first, or for CSV and textFile end its name in .zst."),
    OTHER_COMPRESSION("(fd377a585a|425a68..314159).*", "compressed. Decompress it first."),
    WORKBOOK("(504b0304|d0cf11e0).*", "a ZIP archive or a workbook. Extract it, or save it as CSV."),
    PARQUET("5041523115.*", "a Parquet file. Read it with readParquet."),
    OBJECTS("89434f4c4f424a0a", "an object file. Read it with objectFile.");

    private final String hexPattern;
    private final String problem;

    Signature(String hexPattern, String problem) {
        this.hexPattern = hexPattern;
        this.problem = problem;
    }

    /// @throws InputException if a file's first bytes, in hexadecimal, are one of these signatures
    static void refuse(String hex, Input input) {
        for (Signature signature : values()) {
            if (hex.matches(signature.hexPattern)) {
                throw new InputException(input.name() + " is " + signature.problem);
            }
        }
    }
}
