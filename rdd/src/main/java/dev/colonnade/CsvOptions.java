package dev.colonnade;

import dev.colonnade.internal.io.csv.CsvSettings;
import dev.colonnade.internal.io.csv.DayOrder;
import dev.colonnade.internal.io.csv.DecimalMark;
import dev.colonnade.internal.schema.ColumnType;
import dev.colonnade.internal.table.term.QueryException;
import dev.colonnade.internal.table.term.Types;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// How to read and write CSV. Whatever is not set is found out from each file, so most files need none of these.
/// Options are immutable: each method returns a changed copy.
///
/// ```java
/// ctx.readCsv("sales.csv", CsvOptions.defaults().withDateOrder(DAY_FIRST).withType("price", "DECIMAL(9,2)"));
/// ```
public final class CsvOptions {
    private static final CsvOptions DEFAULTS = new CsvOptions(CsvSettings.DEFAULT);

    /// How to read a date such as `01/02/2024`.
    public enum DateOrder {
        /// The first of February.
        DAY_FIRST,

        /// The second of January.
        MONTH_FIRST
    }

    private final CsvSettings settings;

    private CsvOptions(CsvSettings settings) {
        this.settings = settings;
    }

    /// The options with nothing set.
    public static CsvOptions defaults() {
        return DEFAULTS;
    }

    /// What stands between fields: a tab, ASCII punctuation other than `"`, or a control character such as `\u0001`.
    public CsvOptions withDelimiter(char delimiter) {
        if (delimiter == 0
                || delimiter > '~'
                || Character.isLetterOrDigit(delimiter)
                || " \"\r\n".indexOf(delimiter) >= 0) {
            throw new IllegalArgumentException("'" + delimiter
                    + "' cannot be a delimiter. Choose a tab, or ASCII punctuation other than the double quote.");
        }
        return with(draft -> draft.delimiter = delimiter);
    }

    /// Whether the first row names the columns. Without one they are `column0`, `column1` and so on.
    public CsvOptions withHeader(boolean header) {
        return with(draft -> draft.header = header);
    }

    /// How many lines lie above the table, blank ones included. With 0, no row is taken for a title.
    public CsvOptions withSkipLines(int lines) {
        if (lines < 0) {
            throw new IllegalArgumentException("Cannot skip " + lines + " lines. Give 0 or more.");
        }
        return with(draft -> draft.skipLines = lines);
    }

    /// The encoding of the files that are read, in place of UTF-8. Files are always written in UTF-8.
    public CsvOptions withEncoding(Charset encoding) {
        return with(draft -> draft.encoding = encoding.name());
    }

    /// What comes before the fraction of a number, `.` or `,`. The other then groups thousands.
    public CsvOptions withDecimalMark(char mark) {
        if (mark != '.' && mark != ',') {
            throw new IllegalArgumentException("'" + mark + "' cannot be a decimal mark. Choose '.' or ','.");
        }
        return with(draft -> draft.decimalMark = mark == '.' ? DecimalMark.POINT : DecimalMark.COMMA);
    }

    /// How to read the dates that could be read either way.
    public CsvOptions withDateOrder(DateOrder order) {
        return with(draft -> draft.dateOrder = switch (order) {
            case DAY_FIRST -> DayOrder.DAY_FIRST;
            case MONTH_FIRST -> DayOrder.MONTH_FIRST;
        });
    }

    /// The exact spellings of null in every column, in place of the usual ones. An empty field stays null. The first is
    /// what is written for a null.
    public CsvOptions withNulls(String... spellings) {
        return with(draft -> draft.nulls = List.of(spellings));
    }

    /// Gives a column a type, in place of the one that its values suggest. A record's components override it.
    ///
    /// @param column its name, in any case
    /// @param type as SQL names it, such as `VARCHAR`, `INTEGER`, `DATE` or `DECIMAL(9,2)`
    public CsvOptions withType(String column, String type) {
        ColumnType parsed = parseType(type);
        return with(draft -> {
            draft.types.keySet().removeIf(column::equalsIgnoreCase);
            draft.types.put(column, parsed);
        });
    }

    private static ColumnType parseType(String text) {
        try {
            ColumnType type = Types.parse(text);
            if (type instanceof ColumnType.NumberList) {
                throw new IllegalArgumentException("A list cannot be read from CSV. Read it as VARCHAR.");
            }
            return type;
        } catch (QueryException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    /// Whether to leave out, and count, the rows that have too many or too few fields, or a value that is not of the
    /// type given to its column. Otherwise such a row is an error.
    public CsvOptions withSkipBadRows(boolean skip) {
        return with(draft -> draft.skipBadRows = skip);
    }

    /// Whether to write `'` before text that a spreadsheet would run as a formula. It is there when the file is read.
    public CsvOptions withEscapeFormulas(boolean escape) {
        return with(draft -> draft.escapeFormulas = escape);
    }

    /// These options with the delimiter that a file's name calls for, unless they have one.
    CsvOptions forFile(String path) {
        return settings.delimiter() == null && path.matches("(?is).*\\.tsv(\\.gz|\\.zst)?")
                ? withDelimiter('\t')
                : this;
    }

    private CsvOptions with(Consumer<CsvSettings.Draft> change) {
        return new CsvOptions(settings.with(change));
    }

    CsvSettings settings() {
        return settings;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CsvOptions options && settings.equals(options.settings);
    }

    @Override
    public int hashCode() {
        return settings.hashCode();
    }
}
